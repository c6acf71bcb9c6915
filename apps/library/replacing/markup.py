"""Finding words in a field's HTML, and replacing them while everything else stays as written.

Emphasis may lie inside a match. Any other tag, a sound, a formula or a gap's mark ends one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import escape, unescape
from typing import NamedTuple

from apps.notes.rendering.formatting import SOUND
from apps.notes.rendering.formulas.finding import FORMULA

BARRIER = "\0"
"""Stands in the text for what no match may cross. Nobody can type it."""

TAG = r"""</?[a-zA-Z](?>[^<>"']|"[^"]{0,5000}+"|'[^']{0,5000}+'|["'])*+>"""
UNSEEN = r"<!--.*?(?:-->|\Z)|<(?P<raw>script|style|svg|math)\b.*?(?:</(?P=raw)>|\Z)"
ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});"
GAP_MARK = r"\{\{c\d[\d,]*+::|::|[{}]"
MARKUP = f"(?i:{UNSEEN})|{TAG}|{SOUND.pattern}|(?P<entity>{ENTITY})|(?P<gap>{GAP_MARK})"
TOKENS = re.compile(MARKUP, re.DOTALL)
TOKENS_AND_FORMULAS = re.compile(f"{FORMULA}|{MARKUP}", re.DOTALL)
EMPHASIS = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|font|mark|small|big)\b", re.IGNORECASE)


class Piece(NamedTuple):
    written: str
    text: str
    """The same for words, one character for an entity or a barrier, and nothing for emphasis."""


@dataclass(frozen=True)
class Finder:
    find: str
    match_case: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """A space also finds a fixed one, which looks the same."""
        literal = "[ \xa0]".join(map(re.escape, self.find.split(" ")))
        return re.compile(literal, 0 if self.match_case else re.IGNORECASE)

    def text_of(self, html: str, *, has_gaps: bool) -> str:
        return "".join(piece.text for piece in self._pieces(html, has_gaps))

    def markup_of(self, html: str, *, has_gaps: bool) -> list[str]:
        """What no replacement may add to or take from. Making a formula is allowed."""
        return [
            each.written for each in _pieces(TOKENS, html, has_gaps) if each.text in ("", BARRIER)
        ]

    def replace_in(self, html: str, replacement: str, *, has_gaps: bool) -> str:
        """The replacement takes the formatting of the first character that it replaces."""
        pieces = list(self._pieces(html, has_gaps))
        matches = self.pattern.finditer("".join(piece.text for piece in pieces))
        match, place, written = next(matches, None), 0, []
        for piece in _by_character(pieces):
            if match and piece.text and place >= match.start():
                if place == match.start():
                    written.append(escape(replacement, quote=False))
                if place + 1 == match.end():
                    match = next(matches, None)
            else:
                written.append(piece.written)
            place += len(piece.text)
        return "".join(written)

    def _pieces(self, html: str, has_gaps: bool) -> Iterator[Piece]:
        """Looking for “a” must not change `\\frac`. Only a backslash looks inside formulas."""
        return _pieces(TOKENS if "\\" in self.find else TOKENS_AND_FORMULAS, html, has_gaps)


def _pieces(tokens: re.Pattern[str], html: str, has_gaps: bool) -> Iterator[Piece]:
    end = open_braces = 0
    for token in tokens.finditer(html):
        if words := html[end : token.start()]:
            yield Piece(words, words)
        written, end = token[0], token.end()
        if token["entity"]:
            character = unescape(written)
            yield Piece(written, character if len(character) == 1 else BARRIER)
        elif not token["gap"]:
            yield Piece(written, "" if EMPHASIS.match(written) else BARRIER)
        elif open_braces or (has_gaps and written.startswith("{{")):
            open_braces += written.count("{") - written.count("}")
            yield Piece(written, BARRIER)
        else:
            yield Piece(written, written)
    if words := html[end:]:
        yield Piece(words, words)


def _by_character(pieces: list[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if piece.written == piece.text:
            yield from (Piece(character, character) for character in piece.text)
        else:
            yield piece
