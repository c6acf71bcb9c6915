"""Arabic and Hebrew in a PDF, which may store a word or a line in the order it was drawn."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

import regex

T = TypeVar("T")

LETTER = regex.compile(r"(?V1)[[\p{Bidi_Class=R}\p{Bidi_Class=AL}]&&\p{L}]")
_SHAPES = regex.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")
_MARK = regex.compile(r"\p{M}")


def is_right_to_left(text: str) -> bool:
    return 2 * len(LETTER.findall(text)) > sum(map(str.isalpha, text))


def word_as_read(characters: Sequence[tuple[str, float]]) -> str:
    """From each character and where its middle is. Punctuation goes by its side of the letters."""
    letters = [each for each in characters if LETTER.match(each[0])]
    places = [n for n, (text, _) in enumerate(characters) if text.isalnum() or _MARK.match(text)]
    core = list(characters[places[0] : places[-1] + 1])
    if letters[0][1] < letters[-1][1]:
        core = reversed_but_for(core, lambda each: each[0].isdigit() or _is_foreign(each[0]))
    others = sorted([*characters[: places[0]], *characters[places[-1] + 1 :]], key=lambda c: -c[1])
    before = [each for each in others if each[1] > letters[0][1]]
    text = "".join(text for text, _ in [*before, *core, *others[len(before) :]])
    return str(_SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text))


def reversed_but_for(parts: Sequence[T], runs_forward: Callable[[T], bool]) -> list[T]:
    """From left-to-right order to reading order. A number or an English name keeps its own."""
    runs = [(is_forward, list(run)) for is_forward, run in groupby(parts, runs_forward)]
    return [part for is_forward, run in runs[::-1] for part in (run if is_forward else run[::-1])]


def _is_foreign(character: str) -> bool:
    return character.isalpha() and not LETTER.match(character)
