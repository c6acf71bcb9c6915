"""The one query for the words that a learner knows."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from hashlib import blake2b

from django.db.models import Q, QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.lexicon.models import Pack
from apps.lexicon.queries import NEVER_AGAIN
from apps.material.words import base_code
from apps.memory.models import Card

from .headwords import headword_of, key_of
from .limits import MAX_WORD_LENGTH
from .models import AssumedWord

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


def knowledge_of(learner: Learner, language: str) -> Knowledge:
    """Cards count from any deck. Answers overrule placement, but not the learner's own word."""
    language = base_code(language)
    assumed = dict(assumed_words(learner, language).values_list("key", "reason"))
    reviewed: dict[str, Standing] = {}
    cards = Card.objects.filter(owner=learner, last_day__isnull=False, item__kind=Item.Kind.WORD)
    cards = cards.exclude(status=Card.Status.NEW)
    # The backs in a learner's own language are meanings, and say nothing of what they know.
    for side in ("front",) if base_code(learner.native_language) == language else ("front", "back"):
        rows = cards.filter(in_language(f"item__{side}_language", language))
        for text, status, interval in rows.values_list(f"item__{side}", "status", "interval"):
            if len(text) > MAX_WORD_LENGTH:
                continue
            if interval >= KNOWN_INTERVAL or status == Card.Status.MASTERED:
                reviewed[entry_key(text, language)] = Standing.REVIEWED
            else:
                reviewed.setdefault(entry_key(text, language), Standing.LEARNING)
    standings = {key: Standing(reason) for key, reason in assumed.items()}
    for key, standing in reviewed.items():
        if standing == Standing.REVIEWED or standings.get(key, Standing.PLACED) == Standing.PLACED:
            standings[key] = standing
    return Knowledge(language, standings)


def sentence_key(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()


def last_seen(learner: Learner, texts: Collection[str]) -> dict[str, float]:
    by_key = {sentence_key(text): text for text in texts}
    rows = learner.seen_sentences.filter(key__in=by_key).values_list("key", "seen_at", "flagged")
    return {by_key[key]: NEVER_AGAIN if flagged else at.timestamp() for key, at, flagged in rows}
