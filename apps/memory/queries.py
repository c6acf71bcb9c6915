from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count

from apps.accounts.models import Learner
from apps.content.models import Deck

from .events import Entry, Event, Kind
from .folding import step
from .models import Card, Policy
from .models.cards import CardQuerySet
from .schedulers import FSRS, SCHEDULERS, Leitner, Rating, Scheduler, Standing
from .seeds import seed_of


def policy_of(deck: Deck) -> Policy:
    return deck.policies.get(is_current=True)


def learner_options(learner: Learner, scheduler: str) -> dict[str, Any]:
    defaults = learner.scheduler_defaults.filter(scheduler_name=scheduler).first()
    return defaults.options if defaults else {}


def scheduler_for_new_decks(learner: Learner) -> str:
    chosen = learner.scheduler_defaults.filter(is_for_new_decks=True, scheduler_name=FSRS.name)
    return FSRS.name if chosen.exists() else Leitner.name


def leitner_of(learner: Learner) -> Leitner:
    """The learner's one set of boxes."""
    return Leitner(**learner_options(learner, Leitner.name))


def proposed_scheduler(deck: Deck, name: str, **options: Any) -> Scheduler[Any]:
    """That scheduler as the deck would have it. A deck remembers the options it last had."""
    last = deck.policies.filter(scheduler_name=name).order_by("id").last()
    remembered = last.options if last else {}
    return SCHEDULERS[name](**remembered | learner_options(deck.owner, name) | options)


def cards_to_move(deck: Deck) -> CardQuerySet:
    """The deck's cards that do not follow its policy."""
    return Card.objects.in_deck(deck).exclude(policy=policy_of(deck))


def merged_card(learner: Learner, former_uuid: UUID | str) -> Card | None:
    """The card that has taken over from one which a device may still know by that UUID."""
    return Card.with_bin.filter(owner=learner.pk, merged__former_uuid=former_uuid).first()


def standing_after(card: Card, rating: Rating, *, day: int, now: datetime) -> Standing:
    """Where the card would stand after this answer."""
    event = Event(Kind.REVIEW, now, day, rating)
    entry = Entry(card.sequence + 1, card.policy.scheduler, event, card.place + 1)
    standing = step(card.card_state, entry, seed=seed_of(card.uuid)).standing(entry.scheduler)
    assert standing is not None
    return standing


def days_until_due(card: Card, rating: Rating, learner: Learner, now: datetime) -> int | None:
    """How long the card would wait after this answer. None if that would master it."""
    day = learner.study_day(now)
    standing = standing_after(card, rating, day=day, now=now)
    due_day = learner.study_day(standing.due_at) if standing.due_at else standing.due_day
    return None if standing.mastered else due_day - day


@dataclass(frozen=True)
class BoxCounts:
    new: int
    boxes: list[int]
    mastered: int
    suspended: int


def uses_fsrs(learner: Learner) -> bool:
    """FSRS has no boxes, so such a learner's cards are grouped by how long they wait."""
    current = learner.policies.filter(is_current=True, deck__bin_entry=None, deck__isnull=False)
    return current.filter(scheduler_name=FSRS.name).exists()


def waits_in_box(box: int, *, boxes: int | None = None) -> str:
    """In days, as `box_for_interval` sorts them. The last of `boxes` has all longer ones too."""
    shortest = 2 ** (box - 1)
    if box == boxes:
        return f"{shortest:,}+"
    return f"{shortest:,}–{2 * shortest - 1:,}" if box > 1 else "1"


def box_counts(cards: CardQuerySet, *, boxes: int) -> BoxCounts:
    """Cards with intervals beyond the learner's last box are counted in it."""
    in_box = [0] * boxes
    others = dict.fromkeys(Card.Status.values, 0)
    # Grouped as the index is ordered, they need no sorting.
    groups = cards.values_list("review_deck", "status", "box").annotate(Count("id")).order_by()
    for _, status, box, count in groups:
        if status == Card.Status.ACTIVE:
            in_box[min(box, boxes) - 1] += count
        else:
            others[status] += count
    return BoxCounts(others["new"], in_box, others["mastered"], others["suspended"])
