from itertools import islice

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.faces import has_words
from apps.content.limits import MAX_QUERY_LENGTH
from apps.content.models import Item
from apps.content.search import in_sections

SAME_FRONTS_SHOWN = 3
SHOWN_OF_ITEM = (
    *("uuid", "front", "back", "reading", "tags", "faces"),
    *("front_language", "back_language"),
)


def words_of(owner: Learner) -> QuerySet[Item]:
    return owner.items.filter(kind=Item.Kind.WORD)


def twin_of(item: Item) -> Item | None:
    """Another of the owner's words that says the same as this one now does."""
    twins = words_of(item.owner).filter(fingerprint=item.as_draft().fingerprint)
    return twins.exclude(pk=item.pk).first()


def with_same_front(owner: Learner, item: Item) -> list[Item]:
    """A few of the owner's other words, whatever their letter case."""
    if not has_words(item.front):
        return []
    others = words_of(owner).exclude(pk=item.pk).only(*SHOWN_OF_ITEM).order_by("id")
    # Search text begins with the front, but has lost its accents.
    alike = others.filter(search_text__startswith=in_sections([item.front])[:MAX_QUERY_LENGTH])
    same = (each for each in alike.iterator() if each.front.casefold() == item.front.casefold())
    return list(islice(same, SAME_FRONTS_SHOWN))
