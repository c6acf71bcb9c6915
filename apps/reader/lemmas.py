"""The lemma of each word of a book. It takes the whole book to tell its names."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from apps.material.japanese import JapaneseWord
from apps.material.language import is_function_word
from apps.material.lemmas import CAPITALISE_NOUNS, MAX_WORD_LENGTH, lemma_of, listed_lemma, lower
from apps.material.spans import Span

# In German a capital tells nothing, but a name seldom has one of these before it.
DETERMINERS = {
    stem + ending
    for stem in (
        "ein",
        "kein",
        "mein",
        "dein",
        "sein",
        "ihr",
        "unser",
        "dies",
        "jed",
        "all",
        "viel",
    )
    for ending in ("", "e", "em", "en", "er", "es")
} | {"der", "die", "das", "dem", "den", "des", "am", "im", "ins", "vom", "zum", "zur", "beim"}
MIN_USES_OF_A_LISTED_NAME = 6
MAX_SHARE_DETERMINED = 0.12


class Lemmas:
    """Show it every sentence with `observe`, and then ask."""

    def __init__(self, language: str, names: Collection[str]) -> None:
        self.language, self._names = language, names
        self._inside: Counter[str] = Counter()
        self._determined: Counter[str] = Counter()
        self._found: dict[tuple[str, bool], str] = {}

    def observe(self, words: Sequence[Span]) -> None:
        self._inside.update(word.text for word in words[1:])
        if self.language in CAPITALISE_NOUNS:
            self._determined.update(_determined([word.text for word in words]))

    def of(self, word: Span, *, opens_sentence: bool) -> str:
        """Empty for a name or a number."""
        if isinstance(word, JapaneseWord):
            return "" if word.is_name else word.lemma
        if (key := (word.text, opens_sentence)) not in self._found:
            self._found[key] = self._lemma(word.text, opens_sentence)
        return self._found[key]

    def _lemma(self, form: str, opens_sentence: bool) -> str:
        if not form[0].isalpha() or len(form) > MAX_WORD_LENGTH:
            return ""
        small = lower(form, self.language)
        is_usually_small = self._inside[small] > self._inside[form]
        if opens_sentence and not self._inside[form]:
            is_usually_small |= is_function_word(small, self.language)
        if is_usually_small and (opens_sentence or self.language not in CAPITALISE_NOUNS):
            form = small
        elif form[0].isupper() and self._is_name(form):
            return ""
        return lemma_of(Span(0, len(form), form), self.language)

    def _is_name(self, form: str) -> bool:
        if is_function_word(form, self.language):
            return False
        if self.language not in CAPITALISE_NOUNS:
            return bool(self._inside[form]) or form in self._names or self._is_unlisted(form)
        base = form.removesuffix("s") if self._inside[form[:-1]] > self._inside[form] else form
        uses = self._inside[base]
        is_seldom_determined = self._determined[base] <= MAX_SHARE_DETERMINED * uses
        return is_seldom_determined and (
            uses >= MIN_USES_OF_A_LISTED_NAME or base in self._names or self._is_unlisted(base)
        )

    def _is_unlisted(self, form: str) -> bool:
        """False in a language that has no list, where every word would be."""
        return self._has_list and listed_lemma(form, self.language) is None

    @cached_property
    def _has_list(self) -> bool:
        return any(listed_lemma(form, self.language) for form, _ in self._inside.most_common(10))


def _determined(forms: Sequence[str]) -> Iterable[str]:
    """An adjective or two may stand between."""
    reach = 0
    for form in forms:
        if form.lower() in DETERMINERS:
            reach = 3
        elif form[0].isupper():
            yield from [form] if reach > 0 else []
            reach = 0
        else:
            reach = reach - 1 if form.endswith(("e", "em", "en", "er", "es")) else 0
