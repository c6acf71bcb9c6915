"""Plans one card: whether it is new, and what its log gains."""

from collections import Counter
from functools import cache
from uuid import uuid4

from apps.content.models import Direction
from apps.memory.events import Event
from apps.memory.models import Card, Policy
from apps.memory.schedulers import FSRS

from ..reading.collection import Collection
from ..records import SUSPENDED_QUEUE, AnkiCard, Stage
from .decks import Destination
from .history import Calendar, Known, Memory, schedule_events, suspension_events
from .plan import Plan, PlannedCard

NO_ANSWER = "They record cramming or a change of date, and not an answer that counted."
OVERTAKEN = "Their cards have been answered here since, and the later answers stand."


class CardPlanner:
    def __init__(self, plan: Plan, collection: Collection, calendar: Calendar) -> None:
        self.plan, self.collection, self.calendar = plan, collection, calendar
        self._destination = cache(lambda id: plan.destinations.for_name(collection.deck_name(id)))
        self.log_rows_read = 0
        self.left_out: Counter[str] = Counter()
        """Rows of the review log, by the reason."""
        # A card with no memory folds alike under any scheduler, and gets its real one when saved.
        self._any_policy = Policy(scheduler_name=FSRS.name)

    def add(self, theirs: AnkiCard, origin: str, variant: str, problem: str) -> None:
        destination = self._destination(theirs.deck_id)
        destination.is_needed = True
        destination.has_reverse |= variant == Direction.REVERSE
        uuid, events, card = uuid4(), self._events(theirs), None
        is_new = theirs.stage == Stage.NEW
        if events or problem or not is_new or theirs.queue == SUSPENDED_QUEUE:
            card = Card(uuid=uuid, owner_id=self.plan.owner.pk, policy=self._any_policy)
            self._catch_up(card, Known(), theirs, events, destination)
            self.plan.history.add(card, suspension_events(theirs, problem, Known(), self.calendar))
        position = (theirs.due if is_new else 0, theirs.note_id, theirs.ordinal)
        self.plan.cards.append(
            PlannedCard(position, uuid.hex, origin, variant, destination, theirs.flag, card)
        )

    def update(self, card: Card, known: Known, theirs: AnkiCard | None, problem: str) -> None:
        """`theirs` is None for a card that the package no longer has."""
        self.plan.history.start(card)
        if theirs:
            if theirs.flag:
                self.plan.flags[card.pk] = theirs.flag
            events = self._events(theirs)
            if known.is_ahead_of(events):
                self.left_out[OVERTAKEN] += known.count_lacking(events)
            else:
                home = self.plan.destinations.by_id.get(card.policy.deck_id)
                self._catch_up(card, known, theirs, known.later(events), home)
        self.plan.history.add(card, suspension_events(theirs, problem, known, self.calendar))

    def _catch_up(
        self,
        card: Card,
        known: Known,
        theirs: AnkiCard,
        events: list[Event],
        home: Destination | None,
    ) -> None:
        """A card that has been studied here keeps its scheduler."""
        has_history = events or theirs.stage != Stage.NEW
        if has_history and home and card.due_day is None and not known.times:
            card.policy = home.policy or home.policy_for_history(Memory.of(theirs).dr)
        self.plan.history.add(card, events)
        if card.policy.scheduler_name == FSRS.name:
            state = card.card_state
            self.plan.history.add(
                card, schedule_events(theirs, state, known, self.calendar, events)
            )

    def _events(self, theirs: AnkiCard) -> list[Event]:
        rows = self.collection.log_of(theirs.id) if self.collection.log_count else []
        if not rows:
            return []
        events = self.calendar.events(rows)
        self.log_rows_read += len(rows)
        self.left_out[NO_ANSWER] += len(rows) - len(events)
        return events
