"""Steps 3 to 5: how a typed answer differs from one form of the card's."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from rapidfuzz.distance import Levenshtein

from . import guards
from .accents import without_accents, without_tonos
from .alignment import align
from .forms import Form, longest_match
from .formulas import has_prose
from .languages import PINYIN, Language
from .notation import keyboard_form
from .presentation import lower_case
from .scripts import LETTERS
from .spellings import common_spelling, with_apostrophes, with_letters_of, written_out
from .units import UNITS


class Slip(StrEnum):
    MISSING_ACCENT = "missing accent"
    WRONG_ACCENT = "wrong accent"
    MISSING_TONE = "missing tone"
    WRONG_TONE = "wrong tone"
    MISSING_ARTICLE = "missing article"
    TYPO = "spelling slip"
    CAPITALS = "capital letters differ"
    SPACING = "a space, hyphen or apostrophe differs"


ACCENT_SLIPS = {Slip.MISSING_ACCENT, Slip.WRONG_ACCENT, Slip.MISSING_TONE, Slip.WRONG_TONE}

# Typing these where the card spells them out is a slip; ä for ae is another letter.
_LIGATURES = {"ß": "ss", "œ": "oe"}
_TOKEN = re.compile(rf"{LETTERS.pattern}|\S")


def slips_between(typed: Form, form: Form) -> list[Slip] | None:
    """No slips for an accepted spelling; None if more than slips is amiss."""
    language = form.language
    if len(form.text) > longest_match(typed.text):
        return None
    if language.is_formula:
        return _formula_slips(typed, form)
    text, card = common_spelling(typed.text, language), common_spelling(form.text, language)
    if typed.written.isupper() or form.written.isupper():
        text, card = without_tonos(text), without_tonos(card)
    if guards.numbers(text) != guards.numbers(card) or guards.symbols(text) != guards.symbols(card):
        return None
    numerals = {lower_case(numeral, language) for numeral in guards.roman_numerals(form.written)}
    found = (
        _in_order({*slips, *known})
        for typed_wording, card_wording, known in _wordings(text, card, language)
        if (slips := _slips(typed_wording, card_wording, language, numerals)) is not None
    )
    return min(found, key=lambda slips: (Slip.TYPO in slips, len(slips)), default=None)


def _formula_slips(typed: Form, form: Form) -> list[Slip] | None:
    """Only its words allow a slip. Prose and units may be in either case."""
    language = form.language
    prose = {word.strip(".,;:!?") for word in form.written.split()}
    prose = {word for word in prose if has_prose(word)}
    free = prose | {
        word for word in _TOKEN.findall(form.written) if len(word) > 1 and word in UNITS
    }
    text, card = (
        keyboard_form(LETTERS.sub(partial(_as_in_card, free), each.written))
        for each in (typed, form)
    )
    if text == card:
        return []
    if text.lower() == card.lower():
        return [Slip.CAPITALS]
    typed_tokens, tokens = (_TOKEN.findall(each.written.lower()) for each in (typed, form))
    differing = [pair for pair in zip(typed_tokens, tokens, strict=False) if len(set(pair)) > 1]
    if len(typed_tokens) != len(tokens) or len(differing) != 1:
        return None
    [(given, word)] = differing
    is_prose = word in {each.lower() for each in prose}
    return _slips(given, word, language, set()) if is_prose and given.isalpha() else None


def _as_in_card(words: set[str], found: re.Match[str]) -> str:
    return next((word for word in words if word.lower() == found[0].lower()), found[0])


def _wordings(typed: str, card: str, language: Language) -> Iterator[tuple[str, str, list[Slip]]]:
    """The pair as it stands, then with its contractions written out."""
    yield typed, card, []
    if language.contractions:
        mended = with_apostrophes(typed, card, language)
        known = [Slip.SPACING] if mended != typed else []
        yield written_out(mended, language), written_out(card, language), known


def _slips(typed: str, card: str, language: Language, numerals: set[str]) -> list[Slip] | None:
    typed = with_letters_of(card, typed, language.keyboard_spellings)
    if typed == card:
        return []
    respelt = with_letters_of(typed, card, _LIGATURES)
    alignment = align(typed, respelt, language, numerals)
    if alignment is None:
        return None
    slips = [Slip.WRONG_ACCENT] if respelt != card else _accent_slips(typed, card, language)
    if alignment.lacks_article:
        slips.append(Slip.MISSING_ARTICLE)
    if alignment.misspelt_words:
        slips.append(Slip.TYPO)
    return slips or [Slip.SPACING]


def _accent_slips(typed: str, card: str, language: Language) -> list[Slip]:
    """Accents are at fault if the two are nearer without them."""
    typed, card = re.sub("[ '-]", "", typed), re.sub("[ '-]", "", card)
    bare_typed, bare_card = without_accents(typed, language), without_accents(card, language)
    if Levenshtein.distance(bare_typed, bare_card) >= Levenshtein.distance(typed, card):
        return []
    missing = _accent_count(typed, bare_typed) < _accent_count(card, bare_card)
    if language is PINYIN:
        return [Slip.MISSING_TONE if missing else Slip.WRONG_TONE]
    return [Slip.MISSING_ACCENT if missing else Slip.WRONG_ACCENT]


def _accent_count(text: str, bare: str) -> int:
    return Levenshtein.distance(*(unicodedata.normalize("NFD", each) for each in (text, bare)))


def _in_order(slips: set[Slip]) -> list[Slip]:
    return [slip for slip in Slip if slip in slips]
