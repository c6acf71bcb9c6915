"""The hourly refresh of every active learner's board."""

from collections.abc import Iterator
from functools import partial
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django_q.models import OrmQ

from apps.accounts.models import Learner
from apps.board.models import Activity, Board
from apps.board.tasks import SECONDS_OF_REST, refresh_active_boards
from apps.content.bulk import insert_rows
from apps.content.models import Deck, Item
from apps.memory.models import Card, Policy
from apps.memory.schedulers import Leitner
from tests.lessons.world import make_lesson
from tests.tracks.factories import make_track
from tests.worker import run_jobs

from .material import LARGE, word_pairs
from .results import Figure, Result
from .sites import copy_of, seeded, studied
from .timing import Clock, profile

LEARNERS = 10_000
KEEN_LEARNERS = 100
CARDS_EACH = 20


def refresh(clock: Clock) -> Iterator[Result]:
    """No board has been refreshed yet, so every one is written to."""
    # In a transaction, the job does not rest.
    with copy_of(seeded("crowd", studied(LARGE), _add_crowd)), transaction.atomic():
        OrmQ.objects.all().delete()
        start = clock()
        refresh_active_boards()
        run_jobs()
        seconds = clock() - start
        assert Activity.objects.values("board").distinct().count() == LEARNERS
        yield Result(
            f"Hourly refresh of {LEARNERS:,} learners, less its rests",
            Figure(seconds, "s"),
            Figure(60 * 60 - SECONDS_OF_REST, "s", "limit"),
            1,
            partial(profile, refresh_active_boards),
        )


@transaction.atomic
def _add_crowd() -> None:
    """The first has the large collection, and the keen have a track and a lesson each."""
    today = timezone.now().date()
    crowd = Learner.objects.bulk_create(
        Learner(email=f"{number}@example.com") for number in range(LEARNERS - 1)
    )
    decks = Deck.objects.bulk_create(Deck(owner=each, name="Few") for each in crowd)
    policies = Policy.objects.bulk_create(
        Policy(owner=deck.owner, deck=deck, scheduler_name=Leitner.name) for deck in decks
    )
    _add_due_cards(policies, today.toordinal())
    everyone = list(Learner.objects.order_by("id"))
    Board.objects.bulk_create(Board(owner=each, visited_on=today) for each in everyone)
    for keen in everyone[:KEEN_LEARNERS]:
        make_track(keen, ["articles"], starters=["travel"])
        make_lesson(keen)


def _add_due_cards(policies: list[Policy], today: int) -> None:
    """Only the columns that the refresh reads: logging 200,000 answers would take minutes."""
    pairs = word_pairs(CARDS_EACH)
    rows = ((uuid4(), policy.owner_id, *pair) for policy in policies for pair in pairs)
    numbered = ((number, *row) for number, row in enumerate(rows, 1))
    names = ("number", "uuid", "owner", "front", "back")
    insert_rows(Item, names, numbered, fingerprint=0, edited_at=timezone.now())
    items = Item.objects.filter(fingerprint=0).values_list("id", "owner")
    of = {policy.owner_id: (policy.pk, policy.deck_id) for policy in policies}
    insert_rows(
        Card,
        ("uuid", "item", "owner", "policy", "review_deck", "due_day"),
        [(uuid4(), item, owner, *of[owner], today - 2 + item % 10) for item, owner in items],
        status=Card.Status.ACTIVE,
    )
