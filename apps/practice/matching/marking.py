"""The five steps, for one typed answer that is not a list."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz import fuzz, process

from .articles import without_article
from .forms import Form, form_of, forms_of
from .mistakes import mistake
from .other_cards import by_answer, mix_up
from .pinyin import is_keyed_twice
from .scripts import evident_code
from .slips import ACCENT_SLIPS, Slip, slips_between
from .spellings import outline
from .units import changes_symbol
from .values import AnswerKey, OtherCard, Outcome, Result, Strictness

MAX_FORMS_COMPARED = 16
BEST_FIRST = (Outcome.CORRECT, Outcome.CLOSE, Outcome.ALSO_RIGHT, Outcome.WRONG)


@dataclass(frozen=True)
class Mark:
    result: Result
    form: Form

    @property
    def rank(self) -> int:
        return BEST_FIRST.index(self.result.outcome)


class MarkScheme:
    """A card's forms and its neighbours' answers, worked out once for all that was typed."""

    def __init__(
        self, key: AnswerKey, typed: str, others: Iterable[OtherCard], strictness: Strictness
    ) -> None:
        self._key, self._typed, self._others, self._strictness = key, typed, others, strictness
        self._code = key.language or _evident_code(key, typed)
        answers = (key.expected, *key.accepted, key.reading)
        self.forms = [
            form
            for answer in answers
            for form in forms_of(answer, self._code, typed, is_sequence=key.is_sequence)
        ]
        self._languages = list(dict.fromkeys(form.language for form in self.forms))
        self._exact = {(form.language, form.text): form for form in reversed(self.forms)}
        self._marks: dict[str, Mark] = {}
        self._nouns = {without_article(f.text, f.language) for f in self.forms if f.article}

    def mark(self, written: str) -> Mark:
        if written not in self._marks:
            mark = self._mark(written)
            is_accepted = mark.result.outcome in (Outcome.CORRECT, Outcome.CLOSE)
            if is_accepted and changes_symbol(written, mark.form.written):
                reason = "a capital letter makes it another symbol"
                mark = Mark(Result(Outcome.WRONG, reason, mark.form.written), mark.form)
            self._marks[written] = mark
        return self._marks[written]

    def _mark(self, written: str) -> Mark:
        typed = {language: form_of(written, language) for language in self._languages}
        for language, reading in typed.items():
            if form := self._exact.get((language, reading.text)):
                return Mark(Result(Outcome.CORRECT, "matches the answer", form.written), form)

        likely = self._likely_forms(written)
        marks = filter(None, (self._near(typed[form.language], form) for form in likely))
        best = min(marks, key=lambda mark: (mark.rank, len(mark.result.reason)), default=None)
        form = best.form if best else likely[0]

        texts = [reading.text for reading in typed.values()]
        if not best or best.result.outcome is not Outcome.CORRECT:
            texts += self._without_added_article(typed[form.language], form)
        if cards := [card for text in texts for card in self._other_cards.get(text, ())]:
            return Mark(mix_up(cards, self._key.prompt, form.written), form)
        reason = mistake(typed[form.language], form)
        return best or Mark(Result(Outcome.WRONG, reason, form.written), form)

    def _near(self, typed: Form, form: Form) -> Mark | None:
        """The mark for an accepted spelling or for slips, if that is all that differs."""
        for text in (typed.text, *self._without_added_article(typed, form)):
            slips = slips_between(replace(typed, text=text), form)
            if slips is not None:
                reason = ", ".join(slips) or "an accepted spelling"
                return Mark(Result(self._outcome(slips), reason, form.written), form)
        return None

    def _outcome(self, slips: list[Slip]) -> Outcome:
        if self._strictness.accents and ACCENT_SLIPS.intersection(slips):
            return Outcome.WRONG
        if self._strictness.typos and {Slip.TYPO, Slip.CAPITALS}.intersection(slips):
            return Outcome.WRONG
        return Outcome.CLOSE if slips else Outcome.CORRECT

    def _without_added_article(self, typed: Form, form: Form) -> list[str]:
        """An article is free unless the card names one, even in brackets, or is a verb."""
        language = form.language
        names_one = form.article or form.text in self._nouns or form.text in language.articles
        is_verb = form.written.lower().startswith(f"{language.infinitive_marker} ")
        is_guess = typed.written.partition(" ")[0].endswith((",", ";"))
        if names_one or is_verb or is_guess or not typed.article:
            return []
        return [without_article(typed.text, language)]

    def _likely_forms(self, written: str) -> list[Form]:
        letters = outline(written, self._languages[-1])
        found = process.extract(
            letters, self._outlines, scorer=fuzz.ratio, limit=MAX_FORMS_COMPARED
        )
        return [self.forms[index] for _, _, index in found]

    @cached_property
    def _outlines(self) -> list[str]:
        return [outline(form.text, form.language) for form in self.forms]

    @cached_property
    def _other_cards(self) -> dict[str, list[OtherCard]]:
        return by_answer(self._others, self.forms, self._code, self._typed)


def _evident_code(key: AnswerKey, typed: str) -> str:
    """Han characters alone could be Chinese or Japanese; the reading settles it."""
    if is_keyed_twice(key.expected, typed):
        return "zh"
    code = evident_code(key.expected)
    return "ja" if code == "zh" and evident_code(key.reading) == "ja" else code
