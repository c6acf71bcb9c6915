"""What a learner is told as a session or a sitting ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from apps.accounts.models import Learner
from apps.content.models import Deck, DeckItem, Item
from apps.memory.models import Card
from apps.practice.figures import RECALLED
from apps.practice.models import Judgement

MAX_NAMED = 6


@dataclass(frozen=True)
class Ending:
    learnt: int
    """Items that were new that day, and have been recalled."""
    named: list[Item]
    kept: int
    """Older ones that have been recalled."""
    tomorrow: int
    has_new: bool
    """Whether any is left that the learner has not begun."""


def ending_of(
    learner: Learner, session_ids: Iterable[UUID | str], *, began_on: int, day: int
) -> Ending:
    recalled = Judgement.objects.filter(
        attempt__exercise__session__uuid__in=session_ids,
        attempt__exercise__session__moves_cards=True,
        superseded=False,
        verdict__in=RECALLED,
    )
    cards = Card.objects.filter(id__in=recalled.values("card")).order_by("id")
    rows = list(cards.values_list("item", "first_day"))
    older = {item for item, first_day in rows if (first_day or 0) < began_on}
    new = list(dict.fromkeys(item for item, _ in rows if item not in older))
    named = list(Item.objects.filter(id__in=new[:MAX_NAMED], kind=Item.Kind.WORD).order_by("id"))
    own = learner.decks.filter(kind__in=Deck.WITH_OWN_SESSIONS, paused=False)
    in_own = Q(item__in=DeckItem.objects.filter(deck__in=own).values("item"))
    studied = Card.objects.filter(Q(review_deck__isnull=False) | in_own, owner=learner).active()
    tomorrow = studied.filter(due_day__lte=day + 1).count()
    return Ending(len(new), named, len(older), tomorrow, studied.new().exists())
