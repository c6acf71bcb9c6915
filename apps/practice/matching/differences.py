"""A letter-by-letter comparison to show the learner."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel

from .languages import PLAIN
from .presentation import lower_case


@dataclass(frozen=True)
class Piece:
    kind: Literal["same", "missing", "extra"]
    text: str
    typed: str = ""
    """What is the same, in the case in which it was typed."""


def diff(typed: str, expected: str) -> list[Piece]:
    """Case is ignored, and what is the same is given as the card has it."""
    given, wanted = _letters(typed), _letters(expected)
    pieces: list[Piece] = []
    given_from = wanted_from = 0
    # The last block is an empty one at the end of both texts.
    for block in Indel.opcodes(_caseless(given), _caseless(wanted)).as_matching_blocks():
        pieces += [
            Piece("extra", "".join(given[given_from : block.a])),
            Piece("missing", "".join(wanted[wanted_from : block.b])),
            Piece(
                "same",
                "".join(wanted[block.b : block.b + block.size]),
                "".join(given[block.a : block.a + block.size]),
            ),
        ]
        given_from, wanted_from = block.a + block.size, block.b + block.size
    return [piece for piece in pieces if piece.text]


def _letters(text: str) -> list[str]:
    """Each letter together with its combining marks."""
    letters: list[str] = []
    for char in unicodedata.normalize("NFC", text):
        if letters and (unicodedata.category(char).startswith("M") or char in "ﾞﾟ"):
            letters[-1] += char
        else:
            letters.append(char)
    return letters


def _caseless(letters: list[str]) -> list[str]:
    return [lower_case(letter, PLAIN) for letter in letters]
