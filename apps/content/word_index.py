"""Finding the items that have a word, in a time that does not grow with the library."""

from django.db.models import F, Q, QuerySet

from apps.accounts.locking import learner_lock

from .models import Item, ItemWord
from .search import words_in

ITEMS_PER_BATCH = 200


def unindexed_items() -> QuerySet[Item]:
    """Those added or edited since the worker last ran."""
    return Item.with_bin.exclude(indexed_text=F("search_text"))


def having_word(owner_id: int, word: str) -> Q:
    """The learner's items with this word of `words_in` on either side, and perhaps a few more."""
    indexed = ItemWord.objects.filter(owner=owner_id, word=word).values("item")
    others = unindexed_items().filter(owner=owner_id, search_text__contains=word).values("id")
    return Q(id__in=indexed.union(others, all=True))


def index_some_items(owner_id: int) -> None:
    with learner_lock(owner_id):
        waiting = unindexed_items().filter(owner=owner_id)[:ITEMS_PER_BATCH]
        rows = list(
            waiting.values_list("id", "front", "back", "reading", "accepted", "accepted_fronts")
        )
        words = {
            (item_id, word)
            for item_id, *sides, accepted, accepted_fronts in rows
            for text in (*sides, *accepted, *accepted_fronts)
            for word in words_in(text)
        }
        ids = [row[0] for row in rows]
        ItemWord.objects.filter(item__in=ids).delete()
        ItemWord.objects.bulk_create(
            ItemWord(owner_id=owner_id, item_id=pk, word=word) for pk, word in sorted(words)
        )
        Item.with_bin.filter(id__in=ids).update(indexed_text=F("search_text"))
