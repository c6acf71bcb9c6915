"""Quizlet's export with semicolons between cards. With new lines, it is an ordinary list."""

import re

from .table import share


def quizlet_cards(text: str) -> list[list[str]] | None:
    """The sides of each card in `term,meaning;term,meaning`, or None for any other text."""
    text = text.strip()
    if ";" not in text or (text.count(";") < 4 * text.count("\n") and not _has_long_backs(text)):
        return None
    # Quizlet quotes nothing, but only the marks that people typed have a space after them.
    between_sides = re.compile("\t" if "\t" in text else ",(?! )")
    between_cards = ";(?! )" if re.search(r";\S", text) else ";"
    pieces = [piece for piece in re.split(between_cards, text) if piece.strip()]
    if share(pieces, between_sides.search) <= 0.5 or not between_sides.search(pieces[0]):
        return None
    cards: list[list[str]] = []
    for piece in pieces:
        if between_sides.search(piece):
            cards.append([piece])
        else:
            cards[-1].append(piece)
    return [[side.strip() for side in between_sides.split(";".join(card), 1)] for card in cards]


def _has_long_backs(text: str) -> bool:
    """Whether every new line is within a back. In a list of rows, one would come before a front."""
    mark = "\t" if "\t" in text else ","
    card = rf"[^{mark};\n]++{mark}(?>[^{mark};]|[,;] )*+"
    return re.fullmatch(rf"{card}(?>;{card})++;?", text) is not None
