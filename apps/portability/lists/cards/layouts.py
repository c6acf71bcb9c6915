"""The ways in which cards are written among notes, and which of them a text uses."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..separators import SEPARATORS
from ..table import sample, share
from . import labelled, logseq, mochi, obsidian, remnote
from .lines import Card, Line, lines_of

ROWS = "rows"


class Layout(NamedTuple):
    label: str
    read_cards: Callable[[list[Line]], list[Card]]


class Guess(NamedTuple):
    """`rival` is another layout that fits nearly as well."""

    layout: str
    rival: str = ""


LAYOUTS = {
    "labelled": Layout("Q: and A: lines", labelled.read_cards),
    "obsidian": Layout("Obsidian cards", obsidian.read_cards),
    "logseq": Layout("Logseq cards", logseq.read_cards),
    "remnote": Layout("RemNote cards", remnote.read_cards),
    "mochi": Layout("Mochi cards", mochi.read_cards),
}
_SIGNS = {"labelled": labelled.SIGN, "logseq": logseq.SIGN, "obsidian": obsidian.SIGN}
_WEAK_SIGNS = {"obsidian": obsidian.WEAK_SIGN, "remnote": remnote.WEAK_SIGN}
_EXAMINED_LENGTH = 50_000
_QUOTED_LINES = re.compile(r'[,;\t]"[^"\n]*+\n[^"]*+"(?:[,;\t\n]|\Z)')
_CARD_MARKS = re.compile(r"\{\{[^{}]*+\}\}|:{2,3}| ;;|;; |==|:[<>]|>>|<<|<>")
_SPACED_MARK = re.compile(r" (?::{2,3}|>>|<<|;;) ")
# Ordinary writing is full of these, so they are signs of a list only on nearly every line.
_LOOSE = {"hyphen", "spaces", "wide comma"}


def guess_layout(text: str) -> Guess:
    head = text[:_EXAMINED_LENGTH]
    signed = [name for name, sign in _SIGNS.items() if sign.search(head)]
    hinted = [name for name, sign in _WEAK_SIGNS.items() if sign.search(head)]
    has_rules = mochi.WEAK_SIGN.search(head)
    if not (signed or hinted or has_rules) or _QUOTED_LINES.search(head):
        return Guess(ROWS)
    lines = list(lines_of(head))
    content = [line for line in lines if not (line.is_rule or line.is_heading or line.is_code)]
    listed, is_table = _listed(content)
    found = {name: _complete(LAYOUTS[name].read_cards(lines)) for name in {*signed, *hinted}}
    covered = {name: _coverage(cards, content) for name, cards in found.items()}

    for name in signed:
        if name == "labelled" and found[name]:
            return Guess(name, ROWS if len(found[name]) == 1 else "")
        if found[name] and not is_table and (listed < 0.8 or covered[name] >= listed):
            return Guess(name, ROWS if listed >= 0.8 else "")
    # Both programs write `::`, and a tie goes to Obsidian, which knows fewer marks.
    best = max(hinted, key=covered.__getitem__, default="")
    marked = covered.get(best, 0)
    if marked > max(listed, 0.5):
        return Guess(best)
    if marked == listed > 0.5 and not is_table:
        is_spaced = share(content, lambda line: _SPACED_MARK.search(line.body)) > 0.5
        return Guess(best, ROWS) if is_spaced else Guess(ROWS, best)
    if has_rules and not is_table and (guess := _by_rules(lines, content, listed)):
        return guess
    if marked > listed:
        return Guess(best)
    return Guess(ROWS, best if marked > 0.25 and not is_table else "")


def _by_rules(lines: list[Line], content: list[Line], listed: float) -> Guess | None:
    """A line of `---` also underlines a list's title, or stands between its sections."""
    cards = _complete(mochi.read_cards(lines))
    if not cards:
        return None
    backs = [line for card in cards for line in card.back]
    if not backs:
        return Guess("mochi") if _coverage(cards, content) > listed else None
    if share(cards, lambda card: card.front[-1].text.endswith(("?", "？"))) >= 0.5:
        return Guess("mochi")
    are_sections = len(backs) >= 2 * len(cards) and _listed(backs)[0] >= 0.8
    if are_sections or listed >= 0.8:
        return Guess(ROWS, "mochi")
    return Guess("mochi", ROWS if listed >= 0.5 else "")


def _complete(cards: list[Card]) -> list[Card]:
    def is_complete(card: Card) -> bool:
        has_sides = all(any(line.text for line in side) for side in (card.front, card.back))
        return has_sides or any("{{c" in line.text for line in card.front)

    return list(filter(is_complete, cards))


def _coverage(cards: list[Card], content: list[Line]) -> float:
    """The lines round a gap, and those with cells beside it, could as well be rows of a list."""
    used = {
        line.number
        for card in cards
        for line in card.lines
        if card.back or ("{{c" in line.text and "\t" not in line.text)
    }
    return share(content, lambda line: line.number in used)


def _listed(lines: list[Line]) -> tuple[float, bool]:
    """The most of the lines that one ordinary separator parts, and whether a program wrote them."""
    texts = [_CARD_MARKS.sub("_", line.body[:2_000]) for line in sample(lines)]
    most, is_table = 0.0, False
    for name, separator in SEPARATORS.items():
        parted = [text for text in texts if sum(map(bool, separator.split(text))) > 1]
        firmly = 0 if name in _LOOSE else sum(not separator.is_punctuation(t) for t in parted)
        count = len(parted) if len(parted) >= 0.8 * len(texts) else firmly
        most = max(most, count / (len(texts) or 1))
        is_table |= name in ("tab", "comma", "semicolon") and firmly > 0.8 * len(texts)
    return most, is_table
