"""Plans one card: whether it is new, and what its log gains."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, partial

from apps.content.models import Direction
from apps.memory.events import Event, Kind
from apps.memory.models import Card, Policy
from apps.memory.operations.history import History, LaterHistory
from apps.memory.schedulers import FSRS

from ..reading.collection import Collection
from ..records import MOVED_EASE, STARTING_EASE, AnkiCard, Stage
from ..syncing.versions import CardMark
from .gathering import Gatherer
from .history import Calendar, Known, Memory, milliseconds, schedule_events
from .plan import Plan, PlannedCard
from .suspension import arriving_suspension, later_suspension

NO_ANSWER = "They record cramming or a change of date, and not an answer that counted."
MAX_UNMARKED_MOVE_MS = 1000


class CardPlanner:
    def __init__(
        self, plan: Plan, collection: Collection, calendar: Calendar, gatherer: Gatherer
    ) -> None:
        self.gatherer = gatherer
        self.plan, self.collection, self.calendar = plan, collection, calendar
        self._destination = cache(lambda id: plan.destinations.for_name(collection.deck_name(id)))
        self._log_sizes = collection.log_sizes()
        self.log_rows_read = 0
        self.left_out: Counter[str] = Counter()
        """Rows of the review log, by the reason."""
        # A card with no memory folds alike under any scheduler, and gets its real one when saved.
        self._any_policy = Policy(scheduler_name=FSRS.name)

    def marks_of(self, cards: Mapping[int, AnkiCard]) -> dict[int, CardMark]:
        return {ordinal: self._mark_of(card) for ordinal, card in cards.items()}

    def _mark_of(self, theirs: AnkiCard) -> CardMark:
        due = 0 if theirs.stage == Stage.NEW else self.calendar.due_day(theirs)
        rows = self._log_sizes.get(theirs.id, 0)
        return CardMark([theirs.is_suspended], [theirs.flag], theirs.is_buried, due, rows)

    def add(
        self, theirs: AnkiCard, guid: str, variant: str, problem: str, deck_id: int | None = None
    ) -> None:
        """`deck_id` is that of a deck here which it goes to, whatever its deck in Anki."""
        chosen = deck_id and self.plan.destinations.by_id.get(deck_id)
        destination = chosen or self._destination(theirs.deck_id)
        destination.is_needed = True
        destination.has_reverse |= variant == Direction.REVERSE
        events, history = self._events(theirs), None
        is_new = theirs.stage == Stage.NEW
        if events or problem or not is_new or theirs.is_suspended:
            history = History(self._any_policy)
            if events or not is_new:
                history.policy = destination.policy or destination.policy_for_history(
                    Memory.of(theirs).dr
                )
            history.add(events)
            history.add(schedule_events(theirs, history, Known(), self.calendar, events))
            history.add(arriving_suspension(theirs, problem, self.calendar))
        position = (theirs.due if is_new else 0, theirs.note_id, theirs.ordinal)
        card = PlannedCard(
            position, guid, variant, destination, theirs.flag, theirs.is_buried, history
        )
        self.gatherer.add_card(card, is_new=is_new)

    def skip(self, theirs: AnkiCard) -> None:
        """Its reviews are here already, or the report says why its note is left out."""
        self.log_rows_read += self._log_sizes.get(theirs.id, 0)

    def update(
        self,
        card: Card,
        known: Known,
        theirs: AnkiCard | None,
        *,
        last: CardMark | None,
        problem: str | None,
        is_stale: bool,
        began_here: bool,
    ) -> None:
        """`theirs` is None if the package lacks the card, `problem` if it was not redrawn."""
        history, is_marked = LaterHistory(card), False
        if theirs:
            self._catch_up(history, known, theirs, last, is_stale, may_switch=not began_here)
        says_more = theirs if not is_stale else None
        if says_more:
            is_marked = self._flag_and_bury(card, says_more, last)
        history.add(later_suspension(card, known, says_more, last, problem, self.calendar))
        reviews, changes = len(history.results), self.plan.changes
        changes.reviews += reviews
        kinds = {event.kind for event in history.events} - {Kind.REVIEW}
        changes.states += bool(is_marked or (kinds - {Kind.IMPORT} if reviews else kinds))
        self.gatherer.add_history(history)

    def _catch_up(
        self,
        history: LaterHistory,
        known: Known,
        theirs: AnkiCard,
        last: CardMark | None,
        is_stale: bool,
        *,
        may_switch: bool,
    ) -> None:
        """Every answer joins the log. The side that gave the last one has the due date."""
        events = self._events(theirs)
        news = known.lacking(events, partial(self._was_moved, theirs))
        home = self.plan.destinations.by_id.get(history.policy.deck_id)
        has_history = events or theirs.stage != Stage.NEW
        if may_switch and has_history and home and not (history.state.memory or known.times):
            history.policy = home.policy or home.policy_for_history(Memory.of(theirs).dr)
        history.add(news)
        if history.policy.scheduler_name != FSRS.name or known.is_ahead_of(events):
            return
        if news or (not is_stale and self._is_rescheduled(theirs, known, last)):
            knows_less = len(known.times) + len(news) > len(events)
            history.add(
                schedule_events(theirs, history, known, self.calendar, news, knows_less=knows_less)
            )

    def _was_moved(self, theirs: AnkiCard, event: Event, by: int) -> bool:
        """Whether an export put this answer so many milliseconds later, to make its id unique.

        The first release did not mark those. It took the next time that was free.
        """
        time = milliseconds(event.at)
        ease = next(
            row.ease for row in self.collection.log_of(theirs.id) if row.milliseconds == time
        )
        is_next = by <= MAX_UNMARKED_MOVE_MS and self.collection.has_review_at(time - 1)
        return ease == MOVED_EASE or (is_next and ease in (STARTING_EASE, 0))

    def _is_rescheduled(self, theirs: AnkiCard, known: Known, last: CardMark | None) -> bool:
        due = self._mark_of(theirs).due
        if not due:
            was_due = last.due if last else known.imported_due
            return bool(was_due)
        return due != (known.imported_due if last is None or last.due is None else last.due)

    def _flag_and_bury(self, card: Card, theirs: AnkiCard, last: CardMark | None) -> bool:
        """A flag follows a change in Anki, unless it has been changed here too."""
        part, flags = self.gatherer.part, last.flags if last else [Card.Flag.NONE.value]
        if theirs.flag not in (*flags, card.flag) and card.flag in (*flags, Card.Flag.NONE):
            part.flags[card.pk] = (card.flag, theirs.flag)
        is_buried = theirs.is_buried and self._mark_of(theirs) != last
        if is_buried := is_buried and not card.is_buried(self.calendar.today):
            part.buried.append(card.pk)
        return card.pk in part.flags or is_buried

    def _events(self, theirs: AnkiCard) -> list[Event]:
        if theirs.id not in self._log_sizes:
            return []
        rows = self.collection.log_of(theirs.id)
        events = self.calendar.events(rows)
        self.log_rows_read += len(rows)
        self.left_out[NO_ANSWER] += len(rows) - len(events)
        return events
