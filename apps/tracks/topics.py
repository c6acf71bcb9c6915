"""A pack's words for a topic, found with no model."""

import math
from collections import Counter
from collections.abc import Collection
from functools import reduce
from operator import or_

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from apps.lexicon.models import NO_LEMMA, Pack, Word
from apps.lexicon.phrases import words_to_match
from apps.material.language import is_function_word
from apps.material.lemmas import lemma_of, lower
from apps.material.words import words_of

from .knowledge import entry_key

MAX_TERMS = 8
SENTENCES_PER_TERM = 400
WORDS_PER_TERM = 300
CANDIDATES = 600
MIN_LIFT = 4
"""A topic's word is this many times commoner in the topic's sentences than in all of them."""


def words_about(pack: Pack, description: str, *, besides: Collection[str]) -> list[Word]:
    """Those that translate its words, and then those that share sentences with them."""
    terms = _terms(description, pack.into)
    found = {word.lemma: word for word in [*_translating(pack, terms), *_beside(pack, terms)]}
    left_out = {entry_key(each, pack.language) for each in besides}
    return [word for word in found.values() if entry_key(word.lemma, pack.language) not in left_out]


def _terms(description: str, language: str) -> list[set[str]]:
    """Each word that carries meaning, as written and as its lemma."""
    words = [w for w in words_of(description, language) if not is_function_word(w.text, language)]
    return [{word.text.lower(), lemma_of(word, language).lower()} for word in words[:MAX_TERMS]]


def _having(field: str, term: set[str]) -> Q:
    return reduce(or_, (Q((f"{field}__icontains", each)) for each in term))


def _translating(pack: Pack, terms: list[set[str]]) -> list[Word]:
    found: list[Word] = []
    for term in terms:
        words = pack.words.filter(_having("meaning", term)).order_by("-count", "id")
        same = [w for w in words[:WORDS_PER_TERM] if term & words_to_match(w.meaning, pack.into)]
        found += same[: 2 if pack.sentence_count else WORDS_PER_TERM]
    return found


def _beside(pack: Pack, terms: list[set[str]]) -> list[Word]:
    sentences = pack.sentences.annotate(translated=Cast("translations", TextField()))
    by_term = []
    for term in terms:
        rows = sentences.filter(_having("translated", term)).order_by("-number")
        uses: Counter[str] = Counter()
        for translations, lemmas in rows.values_list("translations", "lemmas")[:SENTENCES_PER_TERM]:
            if term & words_to_match(" ".join(translations), pack.into):
                uses.update(lemmas.split())
        by_term.append(uses)
    common = sum(by_term, Counter[str]())
    del common[NO_LEMMA]
    keys = [lower(lemma, pack.language) for lemma, _ in common.most_common(CANDIDATES)]
    words = pack.words.filter(key__in=keys, rank__isnull=False).exclude(meaning="")

    def weight(word: Word) -> float:
        total = 0.0
        for uses in by_term:
            count = uses[word.lemma]
            expected = uses.total() * word.count / pack.running_words
            if count > 1 and count >= MIN_LIFT * expected:
                total += count * math.log(count / expected) / math.sqrt(uses.total())
        return total

    return sorted(filter(weight, words), key=lambda word: (-weight(word), word.lemma))
