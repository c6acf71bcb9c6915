"""Logseq's cards: a block tagged `#card` asks, and the blocks beneath it answer."""

import re
from dataclasses import replace

from .inline import has_gap, with_gaps
from .lines import Card, Line

_TAG = re.compile(
    r"(?<![^\s?])(?:#(?:flash)?card([-/]reverse)?(?![\w/-])|#?\[\[card\]\])", re.IGNORECASE
)
SIGN = re.compile(rf"{_TAG.pattern}|\{{\{{cloze ", re.IGNORECASE)
_PROPERTY = re.compile(r"[^\s:]+::(?: |$)")
_OTHER_TAG = re.compile(r"(?<!\S)#(?:\[\[([^\[\]]++)\]\]|([^\W\d][\w/-]*+))")


def read_cards(lines: list[Line]) -> list[Card]:
    cards: list[Card] = []
    holders: list[tuple[int, Card]] = []
    for block in _blocks(lines):
        head = block[0]
        while holders and head.indent <= holders[-1][0]:
            holders.pop()
        card = _card(block)
        if holders and not (card and has_gap(card.front[0])):
            texts = card.front if card else block
            holders[-1][1].back += [
                replace(line, text=line.body, indent=head.indent, after_gap=False) for line in texts
            ]
        if card:
            cards.append(card)
            holders.append((head.indent, card))
    return cards


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """A bullet with the lines that continue it or, outside an outline, a paragraph."""
    blocks: list[list[Line]] = []
    is_tagged = False
    for line in lines:
        if line.is_rule or (not line.is_bullet and not line.is_code and _PROPERTY.match(line.text)):
            continue
        head, has_tag = blocks[-1][0] if blocks else None, bool(_TAG.search(line.body))
        if head and head.is_bullet:
            goes_on = not line.is_bullet and (line.indent > head.indent or not line.after_gap)
        else:
            is_child = line.is_bullet and line.indent > 0
            goes_on = bool(head) and not (line.after_gap or line.is_heading or is_child)
            goes_on &= not (has_tag and (line.is_bullet or is_tagged))
        is_tagged = has_tag or (goes_on and is_tagged)
        if not goes_on:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _card(block: list[Line]) -> Card | None:
    tags = [None if line.is_code else _TAG.search(line.body) for line in block]
    place = next((place for place, tag in enumerate(tags) if tag), None)
    if place is None and not any("{{cloze " in line.body for line in block):
        return None
    end = len(block) if block[0].is_bullet or place is None else place + 1
    front, topics = [], []
    for line in block[:end]:
        if line.is_code:
            front.append(line)
            continue
        text = _TAG.sub("", line.body)
        if text != line.body:
            topics += [page or word for page, word in _OTHER_TAG.findall(text)]
            text = _OTHER_TAG.sub("", text)
        front.append(line.saying(text.strip()))
    if any("{{" in line.body and has_gap(line) for line in front):
        front = with_gaps(front, together=True)
    is_two_way = any(tag and tag[1] for tag in tags)
    return Card(front, block[end:], topic="\n".join(topics), is_two_way=is_two_way)
