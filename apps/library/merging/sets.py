"""Which items are duplicates of each other."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet, Sum

from apps.content.batches import batches
from apps.content.faces import has_words
from apps.content.models import Item

MAX_ITEMS_IN_A_SET = 50


def sets_in(items: QuerySet[Item], *, are_ticked: bool) -> list[list[int]]:
    """Ticked items that share no front are one set: the learner has seen that they say the same."""
    sets = with_one_front(items)
    if are_ticked and not sets:
        ids = list(items.values_list("id", flat=True))
        return [ids] if len(ids) > 1 else []
    return sets


def with_one_front(items: QuerySet[Item]) -> list[list[int]]:
    """The ids of each set whose fronts differ at most in capitals."""
    sets = defaultdict(list)
    for pk, front in items.order_by().values_list("id", "front").iterator():
        sets[front.casefold()].append(pk)
    return sorted(sorted(ids) for front, ids in sets.items() if len(ids) > 1 and has_words(front))


def saying_the_same(sets: list[list[int]]) -> Iterator[list[int]]:
    """Of those, the items that nobody need compare: all that their cards show agrees too."""
    for batch in batches(sets, 500):
        alike = defaultdict(list)
        for part in batches(pk for ids in batch for pk in ids):
            rows = Item.objects.filter(id__in=part).order_by("id")
            for pk, faces, *texts in rows.values_list("id", "faces", "front", "back", "reading"):
                shown = sorted(
                    (face["prompt_html"], face["answer_html"]) for face in faces.values()
                )
                alike[*map(_plain, texts), *shown].append(pk)
        yield from (ids for ids in alike.values() if len(ids) > 1)


def most_studied_first(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.annotate(answers=Sum("cards__reviews", default=0)).order_by("-answers", "id")


def for_comparing(sets: list[list[int]]) -> list[list[Item]]:
    shown = [set(ids[:MAX_ITEMS_IN_A_SET]) for ids in sets]
    items = most_studied_first(Item.objects.filter(id__in=set().union(*shown)))
    found = list(items.prefetch_related("decks"))
    return [[item for item in found if item.pk in ids] for ids in shown]


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
