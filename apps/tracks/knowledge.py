"""The one query for the words that a learner knows."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b

from django.db.models import Q, QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.content.search import words_in
from apps.content.word_index import having_any_word
from apps.lexicon.models import Pack
from apps.lexicon.queries import NEVER_AGAIN
from apps.material.words import base_code
from apps.memory.models import Card

from .headwords import headword_of, key_of
from .limits import MAX_WORD_LENGTH
from .models import AssumedWord

NEVER_DUE = date.max.toordinal()
KNOWN_INTERVAL = 7
"""A word is known once its card waits this many days."""


class Standing(StrEnum):
    LEARNING = "learning"
    REVIEWED = "reviewed"
    PLACED = "placed"
    SAID = "said"
    IGNORED = "ignored"


KNOWN = (Standing.REVIEWED, Standing.PLACED, Standing.SAID)


@dataclass(frozen=True)
class Knowledge:
    """It contains every lemma that is not new to the learner."""

    language: str
    standings: dict[str, Standing]
    """By key."""
    due_days: dict[str, int] = field(default_factory=dict)
    """The last on which one of a reviewed word's cards falls due."""

    def __contains__(self, lemma: object) -> bool:
        return isinstance(lemma, str) and self.of(lemma) is not None

    def of(self, lemma: str) -> Standing | None:
        return self.standings.get(entry_key(lemma, self.language))

    @property
    def counts(self) -> Mapping[str, int]:
        found = Counter(self.standings.values())
        counts = {each.value: found[each] for each in Standing}
        return counts | {"known": sum(found[each] for each in KNOWN)}

    def coverage(self, pack: Pack) -> tuple[float, float]:
        """The shares of the words in its sentences that are known, and that are being learnt."""
        uses: Counter[Standing | None] = Counter()
        for lemma, count in pack.words.filter(rank__isnull=False).values_list("lemma", "count"):
            uses[self.of(lemma)] += count
        total = max(pack.running_words, 1)
        return sum(uses[each] for each in KNOWN) / total, uses[Standing.LEARNING] / total


@lru_cache(maxsize=20_000)
def entry_key(entry: str, language: str) -> str:
    """For a lemma, or for a card's side such as "el perro"."""
    return key_of(headword_of(entry, language), language)


def assumed_words(learner: Learner, language: str) -> QuerySet[AssumedWord]:
    return learner.assumed_words.filter(language=base_code(language))


def in_language(field: str, language: str) -> Q:
    return Q((field, language)) | Q((f"{field}__startswith", f"{language}-"))


def knowledge_of(
    learner: Learner, language: str, *, among: Collection[str] | None = None
) -> Knowledge:
    """Cards count from any deck. Answers overrule placement, but not the learner's own word.

    Given some keys to look `among`, its time does not grow with the learner's words.
    """
    language = base_code(language)
    said, cards = assumed_words(learner, language), Card.objects.filter(owner=learner)
    if among is not None:
        said = said.filter(key__in=among)
        words = {max(words_in(key), key=len, default="") for key in among}
        cards = Card.objects.filter(having_any_word(learner.pk, words))
    assumed = dict(said.values_list("key", "reason"))
    reviewed: dict[str, Standing] = {}
    due_days: dict[str, int] = {}
    cards = cards.filter(last_day__isnull=False, item__kind=Item.Kind.WORD)
    cards = cards.exclude(status=Card.Status.NEW)
    # The backs in a learner's own language are meanings, and say nothing of what they know.
    for side in ("front",) if base_code(learner.native_language) == language else ("front", "back"):
        rows = cards.filter(in_language(f"item__{side}_language", language))
        columns = rows.values_list(f"item__{side}", "status", "interval", "due_day")
        for text, status, interval, due_day in columns:
            if len(text) > MAX_WORD_LENGTH:
                continue
            key = entry_key(text, language)
            if interval >= KNOWN_INTERVAL or status == Card.Status.MASTERED:
                reviewed[key] = Standing.REVIEWED
                due = due_day if due_day and status == Card.Status.ACTIVE else NEVER_DUE
                due_days[key] = max(due, due_days.get(key, 0))
            else:
                reviewed.setdefault(key, Standing.LEARNING)
    standings = {key: Standing(reason) for key, reason in assumed.items()}
    for key, standing in reviewed.items():
        if standing == Standing.REVIEWED or standings.get(key, Standing.PLACED) == Standing.PLACED:
            standings[key] = standing
    return Knowledge(language, standings, due_days)


def sentence_key(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def last_seen(learner: Learner, texts: Collection[str]) -> dict[str, float]:
    by_key = {sentence_key(text): text for text in texts}
    rows = learner.seen_sentences.filter(key__in=by_key).values_list("key", "seen_at", "flagged")
    return {by_key[key]: NEVER_AGAIN if flagged else at.timestamp() for key, at, flagged in rows}
