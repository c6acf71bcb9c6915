"""Anki's template language: `{{filter:Field}}`, `{{#Filled}}…{{/Filled}}` and `{{^Empty}}`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape

from apps.content.markup import HTML_TAG

from ..limits import MAX_NESTING, MAX_SIDE_LENGTH
from . import cloze
from .errors import RenderError

TAG = re.compile(r"\{\{\{?([^{}]*)\}\}")
UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|<script\b.*?(?:</script>|\Z)", re.DOTALL | re.IGNORECASE)
OTHER_DELIMITERS = "{{=<% %>=}}"
BLANK = re.compile(r"(?>[\s\u200b]|</?(?:br|div) ?/?>)*+", re.IGNORECASE)
GAP_NAME = re.compile(r"c\d+")
# A word begins after a space, a tag or the last reading, and its own reading follows in brackets.
READING = re.compile(r" ?(?<![^ >\]])([^ >\[\]]++)\[(?!sound:)([^\[\]]++)\]")
READING_FILTERS = {"furigana": r"<ruby>\1<rt>\2</rt></ruby>", "kanji": r"\1", "kana": r"\2"}


@dataclass(frozen=True)
class Placeholder:
    name: str
    filters: Sequence[str]
    """In the order in which they apply: nearest the name first."""


@dataclass(frozen=True)
class Section:
    name: str
    if_filled: bool
    parts: list["str | Placeholder | Section"] = field(default_factory=list)


Parts = Sequence[str | Placeholder | Section]


@lru_cache(maxsize=256)
def parse(template: str) -> Parts:
    if template.lstrip().startswith(OTHER_DELIMITERS):
        template = template.replace(OTHER_DELIMITERS, "").replace("<%", "{{").replace("%>", "}}")
    stack = [Section("", if_filled=True)]
    for index, piece in enumerate(TAG.split(UNSHOWN.sub("", template))):
        tag = piece.strip() if index % 2 else None
        if tag is None:
            stack[-1].parts.append(piece)
        elif tag.startswith(("#", "^")):
            if len(stack) > MAX_NESTING:
                raise RenderError(f"Its template nests sections over {MAX_NESTING} deep.")
            section = Section(tag[1:].strip(), if_filled=tag[0] == "#")
            stack[-1].parts.append(section)
            stack.append(section)
        elif tag.startswith("/"):
            if len(stack) == 1 or stack.pop().name != tag[1:].strip():
                raise RenderError(f"Its template closes “{tag[1:80]}”, which is not open there.")
        else:
            name, *filters = reversed(tag.split(":"))
            stack[-1].parts.append(Placeholder(name, list(dict.fromkeys(filters))))
    if len(stack) > 1:
        raise RenderError(f"Its template never closes the section “{stack[-1].name[:80]}”.")
    return stack[0].parts


def placeholders(parts: Parts) -> Iterator[Placeholder]:
    for part in parts:
        if isinstance(part, Section):
            yield from placeholders(part.parts)
        elif isinstance(part, Placeholder):
            yield part


@dataclass
class Filling:
    """Fills in one side of a card, and notes on the way what the card asks for."""

    values: Mapping[str, str]
    number: int
    is_answer: bool
    to_type: str | None = None
    gaps: list[str] = field(default_factory=list)

    def fill(self, template: str) -> str:
        pieces, length = [], 0
        for piece in self._pieces(parse(template)):
            pieces.append(piece)
            if (length := length + len(piece)) > MAX_SIDE_LENGTH:
                raise RenderError(f"A side of it has over {MAX_SIDE_LENGTH:,} characters.")
        return "".join(pieces)

    def _pieces(self, parts: Parts) -> Iterator[str]:
        for part in parts:
            if isinstance(part, str):
                yield part
            elif isinstance(part, Placeholder):
                text = self._value(part.name) if part.name or not part.filters else ""
                for name in part.filters:
                    text = self._filtered(text, name, part)
                yield text
            elif self._is_filled(part.name) == part.if_filled:
                yield from self._pieces(part.parts)

    def _value(self, name: str) -> str:
        if name not in self.values:
            raise RenderError(f"Its template asks for a field “{name[:80]}”, which it lacks.")
        return self.values[name]

    def _is_filled(self, name: str) -> bool:
        if name not in self.values and GAP_NAME.fullmatch(name):
            return name == f"c{self.number}"
        return not BLANK.fullmatch(self._value(name))

    def _filtered(self, text: str, name: str, placeholder: Placeholder) -> str:
        """Like Anki, this passes over a filter that it does not know, such as an add-on's."""
        match name.partition(" ")[0]:
            case "text":
                return HTML_TAG.sub("", text)
            case "cloze" | "cloze-only":
                hidden = cloze.hidden_by(text, self.number)
                self.gaps += hidden
                if name == "cloze-only" or "type" in placeholder.filters:
                    return ", ".join(dict.fromkeys(hidden))
                return cloze.with_gaps(text, self.number, filled=self.is_answer)
            case "type":
                self.to_type = self.to_type or text
                return f"<div>{text}</div>" if self.is_answer and not self.gaps else ""
            case "hint" if not BLANK.fullmatch(text):
                return f"<details><summary>{escape(placeholder.name)}</summary>{text}</details>"
            case "furigana" | "kanji" | "kana" as which:
                return READING.sub(READING_FILTERS[which], text.replace("&nbsp;", " "))
            case "tts":
                return ""
        return text
