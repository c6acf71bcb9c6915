"""RemNote's cards: an arrow such as `>>` within a line, or at its end with the answer beneath."""

import re
from dataclasses import replace

from .inline import find_mark, has_gap, outside_literals, with_gaps
from .lines import Card, Line

WEAK_SIGN = re.compile(r">>|<<|<>|;;|:[<>]| == |[←↔↓↑↕―]")
_MARK = outside_literals(
    r"(?:>>>?|<<<?|<><?|;;[<>]?|;<<?|;>>|:::?|:>>?|:<<?|(?<= )==(?= |$)|[→←↔↓↑↕―])(?:(?:1\.|A\))$)?"
    r"|(?<= )[>:;]-(?= |$)"
)
_BACKWARD = ("<<", ":<", ";<", "←", "↑")
_TWO_WAY = ("<>", "::", ";;<", "↔", "↕")


def read_cards(lines: list[Line]) -> list[Card]:
    cards: list[Card] = []
    backward: list[Card] = []
    parents: list[tuple[int, str]] = []
    waiting: tuple[int, Card, str] | None = None
    for line in lines:
        while parents and line.indent <= parents[-1][0]:
            parents.pop()
        if waiting and line.indent > waiting[0]:
            _, card, sign = waiting
            # Of several choices the first is the right one.
            is_wrong = sign.endswith("A)") and card.back
            text = f"Not: {line.body}" if is_wrong else line.body
            (card.notes if is_wrong else card.back).append(replace(line, text=text, body=text))
            continue
        waiting, front = None, line.body
        if mark := find_mark(_MARK, line):
            sign, front, back = mark[0], front[: mark.start()].strip(), front[mark.end() :].strip()
            # A descriptor, such as "function", says something of the line that it is under.
            asked = f"{parents[-1][1]}: {front}" if sign[0] == ";" and parents else front
            card = Card([line.saying(asked)], is_two_way=sign.startswith(_TWO_WAY))
            if back:
                card.back.append(line.saying(back))
            else:
                waiting = (line.indent, card, sign)
            if not sign.endswith("-"):  # Such a card is switched off.
                cards.append(card)
            if sign.startswith(_BACKWARD):
                backward.append(card)
        elif "{{" in line.body and has_gap(line):
            cards.append(Card(with_gaps([line], together=False)))
        parents.append((line.indent, front[:200]))
    for card in backward:
        card.front, card.back = card.back, card.front
    return cards
