"""A bundle's sentence with the forms that carry its grammar left out."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from apps.practice.matching import normalise

from .bundles import SPACED_LETTER, Sentence, places_of

BLANK = "_____"
_TWO_LETTERS = regex.compile(f"(?V1){SPACED_LETTER}{{2}}")
_RESPELT_IN_A_READING = regex.compile(r"[^\p{Hiragana}\p{Katakana}ー\p{P}]+")


@dataclass(frozen=True)
class Gaps:
    frame: tuple[str, ...]
    """The text before each gap, and after the last."""
    forms: tuple[str, ...]
    answers: tuple[str, ...]
    """Every whole sentence that is right."""
    language: str

    @property
    def blanked(self) -> str:
        return BLANK.join(self.frame)

    @property
    def opens_the_sentence(self) -> bool:
        return not any(map(str.isalnum, self.frame[0]))

    def accepts(self, forms: Sequence[str]) -> bool:
        given = normalise(filled(self.frame, forms), self.language)
        return any(given == normalise(each, self.language) for each in self.answers)


def gaps_in(sentence: Sentence, language: str) -> Gaps | None:
    """None if it marks no forms. Forms with only a space between them share a gap."""
    text, cuts = sentence.translation, list[int]()
    for start, end in places_of(sentence.forms, text):
        if cuts and not text[cuts[-1] : start].strip():
            cuts[-1] = end
        else:
            cuts += [start, end]
    if not cuts:
        return None
    pieces = [text[start:end] for start, end in itertools.pairwise([0, *cuts, len(text)])]
    frame, forms = tuple(pieces[::2]), tuple(pieces[1::2])
    spellings = _spellings(pieces, sentence.reading)[1::2]
    respelt = (filled(frame, each) for each in itertools.product(*spellings))
    return Gaps(frame, forms, tuple(dict.fromkeys([*sentence.answers, *respelt])), language)


def filled(frame: Sequence[str], forms: Sequence[str]) -> str:
    """A word typed where an elided one belongs, as "le" for "l'", keeps a space after it."""
    text = frame[0]
    for piece in itertools.chain(*zip(forms, frame[1:], strict=True)):
        text += f" {piece}" if _TWO_LETTERS.match(text[-1:] + piece[:1]) else piece
    return text


def _spellings(pieces: list[str], reading: str) -> list[list[str]]:
    """Each piece and, if it has kanji, its share of the reading. Where a cut falls between two
    kanji, their readings could part at several places, and all are taken.
    """
    spellings = [[piece] for piece in pieces]
    kana = [_RESPELT_IN_A_READING.split(piece) for piece in pieces]
    lazy = "".join(f"({'.+?'.join(map(regex.escape, runs))})" for runs in kana)
    earliest, latest = (regex.fullmatch(each, reading) for each in (lazy, lazy.replace("+?", "+")))
    for group, runs in enumerate(kana, start=1):
        if earliest and latest and len(runs) > 1:
            starts = range(earliest.start(group), latest.start(group) + 1)
            ends = range(earliest.end(group), latest.end(group) + 1)
            spellings[group - 1] += [reading[start:end] for start in starts for end in ends]
    return spellings
