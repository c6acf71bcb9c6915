"""Gives each word of each sentence its lemma, and counts them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from apps.material.japanese import JapaneseWord
from apps.material.lemmas import CAPITALISE_NOUNS, lemma_of, lower, other_lemmas
from apps.material.spans import Span, ends_sentence
from apps.material.words import base_code, words_of

from ..limits import MAX_WORD_LENGTH
from ..models import NO_LEMMA
from .staging import RECORDS_PER_REPORT, Staging

FORMS_REMEMBERED = 100_000


@dataclass
class Counts:
    """By lemma."""

    uses: Counter[str] = field(default_factory=Counter)
    as_name: Counter[str] = field(default_factory=Counter)
    as_word: Counter[str] = field(default_factory=Counter)

    def ranks(self) -> dict[str, int]:
        words = (each for each in self.uses if self.as_name[each] <= self.as_word[each])
        ordered = sorted(words, key=lambda lemma: (-self.uses[lemma], lemma))
        return {lemma: rank for rank, lemma in enumerate(ordered, start=1)}


def count_lemmas(staging: Staging, report: Callable[[float], object]) -> Counts:
    """Fills the table `split`."""
    db, language, counts = staging.db, staging.languages.language, Counts()
    db.execute("CREATE TABLE split (number INTEGER PRIMARY KEY, lemmas, places)")
    lemma_in_pack = _lemmatiser(staging)
    capitals_mark_names = base_code(language) not in CAPITALISE_NOUNS
    total = staging.count("SELECT 1 FROM sentence")
    for number, text, translated in db.execute("""
        SELECT number, text,
            (SELECT group_concat(text, ' ') FROM translation WHERE sentence = number)
        FROM sentence
    """):
        words, lemmas = list(words_of(text, language)), []
        for word in words:
            lemma = lemma_in_pack(word.text, lemma_of(word, language))
            lemmas.append(lemma)
            if lemma == NO_LEMMA:
                continue
            counts.uses[lemma] += 1
            is_name = _is_name(word, text, translated or "", capitals_mark_names)
            if is_name is not None:
                (counts.as_name if is_name else counts.as_word)[lemma] += 1
        places = " ".join(f"{word.start} {word.end}" for word in words)
        db.execute("INSERT INTO split VALUES (?, ?, ?)", [number, " ".join(lemmas), places])
        if number % RECORDS_PER_REPORT == 0:
            report(number / total)
    return counts


def _is_name(word: Span, text: str, translated: str, capitals_mark_names: bool) -> bool | None:
    """None where this use does not tell, as at the start of a sentence."""
    if isinstance(word, JapaneseWord):
        return word.is_name
    if not word.text[0].isupper():
        return False
    is_translated_as_itself = len(word.text) > 2 and word.text in translated
    before = text[: word.start].rstrip("¿¡(—–- ")
    if not before.strip("\"“„«»'") or ends_sentence(before):
        return True if is_translated_as_itself and word.text in translated[1:] else None
    # English writes "I" with a capital.
    return is_translated_as_itself or (capitals_mark_names and len(word.text) > 1)


def _lemmatiser(staging: Staging) -> Callable[[str, str], str]:
    """The lemmatiser's lemma stands, unless the dictionary lacks it and knows the form."""
    db, language = staging.db, staging.languages.language

    def headword_like(text: str) -> str | None:
        query = "SELECT headword FROM meaning WHERE key = ? ORDER BY headword != ?, rowid LIMIT 1"
        found = db.execute(query, [lower(text, language), text]).fetchone()
        return found[0] if found else None

    def is_reading(text: str) -> bool:
        query = "SELECT 1 FROM meaning WHERE reading = ? AND reading != ''"
        return db.execute(query, [text]).fetchone() is not None

    def headword_of(form: str) -> str | None:
        query = "SELECT headword FROM form JOIN meaning USING (headword) WHERE form.key = ?"
        found = db.execute(f"{query} ORDER BY form.rowid", [lower(form, language)]).fetchone()
        return found[0] if found else None

    def guess(lemma: str) -> str | None:
        return next(filter(None, map(headword_like, other_lemmas(lemma, language))), None)

    @lru_cache(FORMS_REMEMBERED)
    def lemma_in_pack(form: str, lemma: str) -> str:
        if not form[0].isalpha():
            return NO_LEMMA
        # What is usually written in kana stays so, and takes its meanings by its reading.
        listed = headword_like(lemma) or (lemma if is_reading(lemma) else None)
        listed = listed or headword_like(form) or headword_of(form) or guess(lemma)
        for candidate in (listed, lemma, form):
            if candidate and len(candidate.split()) == 1 and len(candidate) <= MAX_WORD_LENGTH:
                return candidate
        return NO_LEMMA

    return lemma_in_pack
