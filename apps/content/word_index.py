"""Finding the items that have a word or a tag, in a time that does not grow with the library."""

from collections.abc import Collection
from hashlib import blake2b
from itertools import accumulate
from typing import Any

from django.db.models import F, Q, QuerySet

from apps.accounts.locking import learner_lock

from .models import Item, ItemWord
from .search import fold, words_in

ITEMS_PER_BATCH = 200


def unindexed_items() -> QuerySet[Item]:
    """Those added or edited since the worker last ran."""
    return Item.with_bin.exclude(indexed_text=F("search_text"))


def having_word(owner_id: int, word: str) -> Q:
    """The learner's items with this word of `words_in` on either side, and perhaps a few more."""
    indexed = ItemWord.objects.filter(owner=owner_id, word=word).values("item")
    others = unindexed_items().filter(owner=owner_id, search_text__contains=word).values("id")
    return Q(id__in=indexed.union(others, all=True))


def having_any_word(owner_id: int, words: Collection[str]) -> Q:
    """For cards: as `having_word`, but with every item that is not indexed yet."""
    indexed = ItemWord.objects.filter(owner=owner_id, word__in=words).values("item")
    others = unindexed_items().filter(owner=owner_id).values("id")
    return Q(item__in=indexed.union(others, all=True))


def having_tag(owner_id: int, folded: str, has_it: Q) -> QuerySet[Any, int]:
    """The ids of items with that tag or one beneath it. `has_it` tests those not indexed yet."""
    unindexed = unindexed_items().filter(owner=owner_id)
    indexed = ItemWord.objects.filter(owner=owner_id, word=_tag_word(folded))
    binned = Item.with_bin.filter(bin_entry__owner=owner_id)
    still_true = indexed.filter(~Q(item__in=unindexed) & ~Q(item__in=binned))
    others = unindexed.filter(has_it, bin_entry=None).values_list("id", flat=True)
    return still_true.values_list("item", flat=True).union(others, all=True)


def index_some_items(owner_id: int) -> None:
    with learner_lock(owner_id):
        waiting = unindexed_items().filter(owner=owner_id)[:ITEMS_PER_BATCH]
        texts = ("front", "back", "reading", "accepted", "accepted_fronts")
        rows = list(waiting.values_list("id", "tags", *texts))
        words = {
            (item_id, word)
            for item_id, _, *sides, accepted, accepted_fronts in rows
            for text in (*sides, *accepted, *accepted_fronts)
            for word in words_in(text)
        }
        words |= {(pk, word) for pk, tags, *_ in rows for word in _tag_words(tags)}
        ids = [row[0] for row in rows]
        ItemWord.objects.filter(item__in=ids).delete()
        ItemWord.objects.bulk_create(
            ItemWord(owner_id=owner_id, item_id=pk, word=word) for pk, word in sorted(words)
        )
        Item.with_bin.filter(id__in=ids).update(indexed_text=F("search_text"))


def _tag_words(tags: str) -> set[str]:
    """`a::b` is also filed under `a`."""
    parts = (fold(tag).split("::") for tag in tags.split())
    return {_tag_word(path) for each in parts for path in accumulate(each, "{}::{}".format)}


def _tag_word(folded: str) -> str:
    """A tag may be longer than a word. No word has a space, so the two never meet."""
    return f" {blake2b(folded.encode(), digest_size=8).hexdigest()}"
