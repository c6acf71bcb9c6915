"""Says what is surely wrong with a translation, and leaves the rest to the learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal

from rapidfuzz.distance import OSA

from apps.material.language import is_function_word
from apps.material.lemmas import listed_lemma
from apps.material.words import base_code
from apps.practice.matching import AnswerKey, Outcome, articles_of, check, normalise
from apps.practice.matching.accents import without_accents
from apps.practice.matching.languages import language_for

from .alignment import Pair, Word, aligned, nearest, words_in
from .latitude import differs_in_gender, leaves_forms_open

Fits = Callable[[Word], bool | None]
"""Whether a word can translate anything in the prompt. None if no dictionary can tell."""

REACH = 2
"""A word's form may follow from another choice of words this near to it."""
MAX_FAULTS_NAMED = 3
MAX_SHARE_OF_A_FRAGMENT = 0.45
MAX_ENDING_GROWTH = 2
"""A form that is longer or shorter by more than this is as likely another tense or register."""


class Kind(StrEnum):
    SLIP = "slip"
    FORM = "form"
    OTHER_WORD = "other word"
    MISSING = "missing"


@dataclass(frozen=True)
class Fault:
    kind: Kind
    wanted: Word
    note: str


@dataclass(frozen=True)
class Question:
    key: Sequence[str]
    language: str
    prompt: str = ""
    prompt_language: str = "en"

    def is_matched_by(self, typed: str) -> bool:
        """Never "close": to string distance, a wrong verb ending looks like a typing slip."""
        result = check(typed, AnswerKey(self.key[0], tuple(self.key[1:]), language=self.language))
        # The checker also accepts one part of a key that reads as a list. A sentence is not one.
        is_whole = normalise(result.nearest) in map(normalise, self.key)
        return result.outcome == Outcome.CORRECT and is_whole


class Marked:
    def __init__(self, typed: str, question: Question, fits: Fits = lambda word: None) -> None:
        self.typed, self.question, self.fits = typed, question, fits
        self.language = base_code(question.language)
        self.given = words_in(typed, self.language)
        self.wordings = [words_in(each, self.language) for each in question.key]
        self.pairs = aligned(self.given, nearest(self.given, self.wordings))

    @cached_property
    def verdict(self) -> Literal["correct", "close", "wrong", "ungraded"]:
        if self.question.is_matched_by(self.typed):
            return "correct"
        if self.misses_the_point or any(each.kind != Kind.SLIP for each in self.faults):
            return "wrong"
        only_spacing_differs = self._letters(self.given) in map(self._letters, self.wordings)
        return "close" if self.faults or only_spacing_differs else "ungraded"

    @property
    def note(self) -> str:
        if self.verdict in ("correct", "ungraded"):
            return ""
        notes = [each.note for each in self.faults[:MAX_FAULTS_NAMED]]
        if notes and self.verdict == "close" and self.has_unexplained_words:
            notes.append("Other words differ too, which may be fine.")
        return self.misses_the_point or " ".join(notes) or "A space or a hyphen differs."

    @property
    def has_unexplained_words(self) -> bool:
        return sum(not pair.is_same for pair in self.pairs) > len(self.faults)

    @cached_property
    def misses_the_point(self) -> str:
        """Why the answer as a whole is wrong, if it is."""
        if not self.given:
            return "You gave no answer."
        if self.question.prompt and normalise(self.typed) == normalise(self.question.prompt):
            return "That is the sentence to translate."
        shortest = min(len(self._letters(each)) for each in self.wordings)
        is_short = len(self._letters(self.given)) <= MAX_SHARE_OF_A_FRAGMENT * shortest
        if is_short and all(map(self._is_in_key, self.given)):
            return "Much of the sentence is missing."
        content = [word for word in self.given if not self._holds_together(word)]
        if not content or any(map(self._is_like_key, content)):
            return ""
        fitting = [self.fits(word) for word in content]
        if True not in fitting and fitting.count(False) > 1:
            return "It means something else."
        is_gibberish = self._has_word_list and not any(map(self._is_word, self.given))
        return "None of these is a word." if is_gibberish else ""

    @cached_property
    def faults(self) -> list[Fault]:
        found = (self._fault_at(place) for place, pair in enumerate(self.pairs) if not pair.is_same)
        return [fault for fault in found if fault]

    def _fault_at(self, place: int) -> Fault | None:
        given, wanted = self.pairs[place].given, self.pairs[place].wanted
        if wanted is None:
            return None
        if given is None:
            is_article = wanted.small in articles_of(self.language)
            is_sure = is_article and self._is_settled_around(place) and not self._is_open
            return Fault(Kind.MISSING, wanted, f"“{wanted.text}” is missing.") if is_sure else None
        if given.is_elided or wanted.is_elided:
            return None
        if self._is_slip(given, wanted):
            # Without its accent it may be another word, as French "la" and "là" are.
            is_sure = not self._is_word(given) or self._is_settled_around(place)
            # With one more it may be another person's form, as Spanish "arreglá" is.
            if self._is_open and self._is_word(given) and wanted.small == self._bare(given):
                return None
            note = f"“{given.text}” is spelt “{wanted.text}”."
            return Fault(Kind.SLIP, wanted, note) if is_sure else None
        if given.lemma == wanted.lemma:
            note = f"The sentence needs “{wanted.text}”, not “{given.text}”."
            return Fault(Kind.FORM, wanted, note) if self._is_wrong_form(place) else None
        if self._is_other_meaning(given, wanted):
            return Fault(Kind.OTHER_WORD, wanted, f"“{given.text}” does not mean “{wanted.text}”.")
        return None

    def _is_slip(self, given: Word, wanted: Word) -> bool:
        if self._letters([given]) == self._letters([wanted]):
            return True
        if self._bare(given) == self._bare(wanted):
            return True
        is_near = OSA.distance(given.small, wanted.small) <= 1 + (len(wanted.small) > 4)
        is_plain = given.text.isalpha() and not self._is_in_key(given)
        return is_near and is_plain and self._is_word(wanted) and not self._is_word(given)

    def _is_wrong_form(self, place: int) -> bool:
        given, wanted = self.pairs[place].given, self.pairs[place].wanted
        assert given
        assert wanted
        if not self._is_settled_around(place) or not (given.text + wanted.text).isalpha():
            return False
        is_article = {given.small, wanted.small} <= articles_of(self.language)
        is_particle = self._holds_together(given) and self._holds_together(wanted)
        if self._is_open or (is_particle and not is_article and self.language != "en"):
            return False
        if abs(len(given.small) - len(wanted.small)) > MAX_ENDING_GROWTH:
            return False
        may_be_gender = self.question.prompt and not is_article and self._speaks_of_oneself
        return not (may_be_gender and differs_in_gender(given.small, wanted.small, self.language))

    def _is_other_meaning(self, given: Word, wanted: Word) -> bool:
        """Only where it is the one difference: more of them may be another way to say it."""
        is_alone = sum(not pair.is_same for pair in self.pairs) == 1
        if not is_alone or any(is_function_word(w.small, self.language) for w in (given, wanted)):
            return False
        return self.fits(wanted) is True and self.fits(given) is False

    def _is_settled_around(self, place: int) -> bool:
        near = self.pairs[max(place - REACH, 0) : place] + self.pairs[place + 1 : place + REACH + 1]
        return all(map(self._has_same_word, near)) and self._is_mostly_the_same

    def _has_same_word(self, pair: Pair) -> bool:
        if not (pair.given and pair.wanted):
            return False
        return pair.given.lemma == pair.wanted.lemma or self._is_slip(pair.given, pair.wanted)

    @cached_property
    def _is_mostly_the_same(self) -> bool:
        return 4 * sum(map(self._has_same_word, self.pairs)) >= 3 * len(self.pairs)

    @cached_property
    def _is_open(self) -> bool:
        question = self.question
        return leaves_forms_open(question.prompt, question.prompt_language, self.language)

    @property
    def _speaks_of_oneself(self) -> bool:
        words = {word.lemma for word in words_in(self.question.prompt, "en")}
        return not words.isdisjoint({"i", "i'm", "i've", "we", "we're", "my", "our"})

    @cached_property
    def _key_words(self) -> set[Word]:
        return {word for wording in self.wordings for word in wording}

    @cached_property
    def _has_word_list(self) -> bool:
        return all(map(self._is_word, self.wordings[0]))

    def _is_in_key(self, word: Word) -> bool:
        return any(word.small == each.small for each in self._key_words)

    def _is_like_key(self, word: Word) -> bool:
        return any(
            word.lemma == each.lemma or OSA.normalized_similarity(word.small, each.small) >= 0.6
            for each in self._key_words
        )

    def _is_word(self, word: Word) -> bool:
        return listed_lemma(word.text, self.language) is not None

    def _holds_together(self, word: Word) -> bool:
        return len(word.small) <= 3 and is_function_word(word.small, self.language)

    def _bare(self, word: Word) -> str:
        return without_accents(word.small, language_for(self.language))

    @staticmethod
    def _letters(words: Sequence[Word]) -> str:
        return "".join(filter(str.isalnum, "".join(word.small for word in words)))
