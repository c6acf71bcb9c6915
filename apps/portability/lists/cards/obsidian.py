"""The cards of Obsidian's Spaced Repetition: `a::b`, a `?` between lines, and `==gaps==`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from .inline import find_mark, gap_cards, outside_literals
from .lines import Card, Line, paragraphs_of, without_titles

SIGN = re.compile(r"^[ \t]*+\?\??[ \t]*+$|#flashcards\b", re.MULTILINE)
WEAK_SIGN = re.compile(r"::|==\w")
_INLINE = outside_literals(":{2,3}")
_DECK_TAG = re.compile(r"(?<!\S)#flashcards(?:/(\S++)|(?!\S)) *")
_ONLY_TAGS = re.compile(r"(?>#[^\s#]++ *+)++")
_BETWEEN_SIDES = ("?", "??")
_END = "+++"


def read_cards(lines: list[Line]) -> list[Card]:
    topics, topic, kept = {}, "", []
    for line in lines:
        if not line.is_code and (tag := _DECK_TAG.search(line.text)):
            topic = tag[1] or ""
            line = replace(
                line, text=_DECK_TAG.sub("", line.text), body=_DECK_TAG.sub("", line.body)
            )
        topics[line.number] = topic
        if line.is_code or (line.text and not _ONLY_TAGS.fullmatch(line.text)):
            kept.append(line)
    cards = [card for passage in _passages(kept) for card in _cards_in(passage)]
    for card in cards:
        card.topic = topics[card.lines[0].number]
    return cards


def _is_question_mark(line: Line) -> bool:
    return line.text in _BETWEEN_SIDES and not line.is_code


def _passages(lines: list[Line]) -> Iterator[list[Line]]:
    """A blank line ends a card, unless it touches the `?` or the card has an end mark to come."""
    sections = [list(part) for is_rule, part in groupby(lines, lambda line: line.is_rule)]
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        if section[0].is_rule:
            continue
        marks = [line for line in section if _is_question_mark(line)]
        last_mark = marks[-1] if marks and following and following[0].text == _END else None
        passage: list[Line] = []
        runs_on = False
        for paragraph in paragraphs_of(section):
            touches = _is_question_mark(paragraph[0]) or (
                passage and _is_question_mark(passage[-1])
            )
            if passage and not (touches or runs_on):
                yield passage
                passage = []
            passage += paragraph
            runs_on |= last_mark in paragraph
        yield passage


def _cards_in(passage: list[Line]) -> Iterator[Card]:
    marks = [place for place, line in enumerate(passage) if _is_question_mark(line)]
    if not marks:
        yield from _short_cards(passage)
        return
    # One-line cards can stand right above a longer one.
    start = 0
    while start < marks[0] - 1 and (card := _inline_card(passage[start])):
        yield card
        start += 1
    # With no blank line between two cards, the line above a `?` is the next question.
    for mark, end in zip(marks, [*(mark - 1 for mark in marks[1:]), len(passage)], strict=True):
        front = without_titles(passage[start:mark]) or [passage[mark].saying("")]
        yield Card(front, passage[mark + 1 : end], is_two_way=passage[mark].text == "??")
        start = max(end, mark + 1)


def _short_cards(passage: list[Line]) -> Iterator[Card]:
    rest: list[Line] = []
    for line in [*passage, None]:
        card = line and _inline_card(line)
        if line and not card and not line.is_heading:
            rest.append(line)
            continue
        yield from gap_cards(rest, together=False)
        rest = []
        if card:
            yield card


def _inline_card(line: Line) -> Card | None:
    if not (mark := find_mark(_INLINE, line)):
        return None
    front, back = line.body[: mark.start()].strip(), line.body[mark.end() :].strip()
    return Card([line.saying(front)], [line.saying(back)], is_two_way=mark[0] == ":::")
