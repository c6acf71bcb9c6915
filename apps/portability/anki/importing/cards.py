"""Plans one card: whether it is new, and what its log gains."""

from collections import Counter
from functools import cache

from apps.content.models import Direction
from apps.memory.events import Event
from apps.memory.models import Card, Policy
from apps.memory.operations.history import History, LaterHistory
from apps.memory.schedulers import FSRS

from ..reading.collection import Collection
from ..records import SUSPENDED_QUEUE, AnkiCard, Stage
from .decks import Destination
from .gathering import Gatherer
from .history import Calendar, Known, Memory, schedule_events, suspension_events
from .plan import Plan, PlannedCard

NO_ANSWER = "They record cramming or a change of date, and not an answer that counted."
OVERTAKEN = "Their cards have been answered here since, and the later answers stand."


class CardPlanner:
    def __init__(
        self, plan: Plan, collection: Collection, calendar: Calendar, gatherer: Gatherer
    ) -> None:
        self.gatherer = gatherer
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
        events, history = self._events(theirs), None
        is_new = theirs.stage == Stage.NEW
        if events or problem or not is_new or theirs.queue == SUSPENDED_QUEUE:
            history, known = History(self._any_policy), Known()
            self._catch_up(history, known, theirs, events, destination)
            history.add(suspension_events(theirs, problem, known, self.calendar))
        position = (theirs.due if is_new else 0, theirs.note_id, theirs.ordinal)
        card = PlannedCard(position, origin, variant, destination, theirs.flag, history)
        self.gatherer.add_card(card, is_new=is_new)

    def update(self, card: Card, known: Known, theirs: AnkiCard | None, problem: str) -> None:
        """`theirs` is None for a card that the package no longer has."""
        history = LaterHistory(card)
        if theirs:
            if theirs.flag and not card.flag:
                self.gatherer.part.flags[card.pk] = theirs.flag
            events = self._events(theirs)
            if known.is_ahead_of(events):
                self.left_out[OVERTAKEN] += known.count_lacking(events)
            else:
                home = self.plan.destinations.by_id.get(card.policy.deck_id)
                self._catch_up(history, known, theirs, known.later(events), home)
        history.add(suspension_events(theirs, problem, known, self.calendar))
        self.gatherer.add_history(history)

    def _catch_up(
        self,
        history: History,
        known: Known,
        theirs: AnkiCard,
        events: list[Event],
        home: Destination | None,
    ) -> None:
        """A card that has been studied here keeps its scheduler."""
        has_history = events or theirs.stage != Stage.NEW
        if has_history and home and history.state.memory is None and not known.times:
            history.policy = home.policy or home.policy_for_history(Memory.of(theirs).dr)
        history.add(events)
        if history.policy.scheduler_name == FSRS.name:
            history.add(schedule_events(theirs, history.state, known, self.calendar, events))

    def _events(self, theirs: AnkiCard) -> list[Event]:
        rows = self.collection.log_of(theirs.id) if self.collection.log_count else []
        if not rows:
            return []
        events = self.calendar.events(rows)
        self.log_rows_read += len(rows)
        self.left_out[NO_ANSWER] += len(rows) - len(events)
        return events
