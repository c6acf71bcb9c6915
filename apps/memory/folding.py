"""A card's state is the fold of its events. This is the fold; it knows nothing of Django."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from .events import Entry, Kind, ordered
from .schedulers import Rating, Review, Scheduler, Standing


@dataclass(frozen=True)
class CardState:
    memory: dict[str, Any] | None = None
    """The scheduler's own state. A new card has none."""
    suspended: bool = False
    first_day: int | None = None
    last_day: int | None = None
    reviews: int = 0
    misses: int = 0
    due: int | None = None
    """A day that the learner chose. It stands over the scheduler's until the next answer."""

    @property
    def stored(self) -> dict[str, Any]:
        """As JSON, less whatever is still at its default."""
        return {name: value for name, value in vars(self).items() if value}

    def read_by(self, scheduler: Scheduler[Any]) -> Any:
        return None if self.memory is None else scheduler.state_type(**self.memory)

    def standing(self, scheduler: Scheduler[Any]) -> Standing | None:
        if self.memory is None:
            return None
        standing = scheduler.standing(self.read_by(scheduler))
        return replace(standing, due_day=self.due, due_at=None) if self.due else standing


def step(state: CardState, entry: Entry, *, seed: str) -> CardState:
    """The state after one more entry, leaving aside what it does to earlier ones."""
    scheduler, event = entry.scheduler, entry.event
    memory = state.read_by(scheduler)
    if memory is not None:
        memory = scheduler.conform(memory)
    if event.kind == Kind.IMPORT:
        state = replace(state, due=None)

    match event.kind:
        case Kind.REVIEW if event.rating is not None:
            review = Review(
                event.rating, event.day, event.at, event.signal, f"{seed}:{entry.place}"
            )
            return CardState(
                memory=vars(scheduler.review(memory, review)),
                suspended=state.suspended,
                first_day=state.first_day if state.memory else event.day,
                last_day=max(event.day, state.last_day or 0),
                reviews=state.reviews + 1,
                misses=state.misses + (event.rating == Rating.AGAIN),
            )
        case Kind.IMPORT if event.data is not None and entry.imported_for:
            memory = _carried_over(state, entry) or memory
        case Kind.IMPORT if event.data is not None:
            memory = scheduler.conform(scheduler.state_type(**event.data))
        case Kind.REVIVE if memory is not None:
            memory = scheduler.revive(memory, event.day)
        case Kind.DUE if event.data is not None:
            state = replace(state, due=int(event.data["day"]))
            memory = _just_met(entry) if memory is None else scheduler.revive(memory, event.day)
        case Kind.RESET:
            return CardState(suspended=state.suspended)
        case Kind.SUSPEND | Kind.RESUME:
            state = replace(state, suspended=event.kind == Kind.SUSPEND)
    return replace(state, memory=None if memory is None else vars(memory))


def fold(log: Sequence[Entry], scheduler: Scheduler[Any], *, seed: str) -> CardState:
    """The state of a card that has this log and now follows this scheduler."""
    state = CardState()
    for _, state in trace(log, scheduler, seed=seed):  # noqa: B007
        pass
    return state


def trace(
    log: Sequence[Entry], scheduler: Scheduler[Any], *, seed: str
) -> Iterator[tuple[Entry, CardState]]:
    """Each entry in the order of time, with the state that it leads to."""
    state = CardState()
    for entry in ordered(as_seen_by(scheduler, log)):
        state = step(state, entry, seed=seed)
        yield entry, state


def as_seen_by(scheduler: Scheduler[Any], log: Sequence[Entry]) -> list[Entry]:
    """The log as if the card had always followed this kind of scheduler.

    Entries made under it keep the options they had. Others take the options with which the card
    next came to it. That is why switching away and back gives the same state again.
    """
    switches = [entry.event for entry in log if entry.event.kind == Kind.SWITCH]
    drops_imports = bool(switches) and switches[-1].is_from_version_1
    seen = []
    for entry in reversed(log):
        if entry.scheduler.name == scheduler.name:
            scheduler = entry.scheduler
        elif entry.event.kind != Kind.IMPORT:
            entry = replace(entry, scheduler=scheduler)
        elif drops_imports:
            entry = replace(entry, scheduler=scheduler, event=replace(entry.event, data=None))
        else:
            entry = replace(entry, scheduler=scheduler, imported_for=entry.scheduler)
        seen.append(entry)
    return seen[::-1]


def last_review_day(standing: Standing, *, by: int) -> int:
    """When a card that stands so was last answered, given that it was no later than day `by`."""
    return min(standing.due_day - max(standing.interval, 1), by)


def _just_met(entry: Entry) -> Any:
    """For a new card that is given a day: the state of one that was first seen yesterday."""
    event = entry.event
    met = Review(Rating.GOOD, event.day - 1, event.at - timedelta(days=1))
    return entry.scheduler.adopt(met, due_day=event.day, mastered=False)


def _carried_over(state: CardState, entry: Entry) -> Any:
    """Another scheduler's imported state, with its due day. None if the log has its reviews."""
    event, other = entry.event, entry.imported_for
    assert other is not None
    assert event.data is not None
    standing = other.standing(other.state_type(**event.data))
    if standing.due_at:
        days_left = round((standing.due_at - event.at) / timedelta(days=1))
        standing = replace(standing, due_day=event.day + days_left)
    day = last_review_day(standing, by=event.day)
    if state.last_day is not None and day <= state.last_day:
        return None
    last = Review(Rating.GOOD, day, event.at - timedelta(days=event.day - day))
    return entry.scheduler.adopt(last, due_day=standing.due_day, mastered=standing.mastered)


def columns_of(state: CardState, scheduler: Scheduler[Any]) -> dict[str, Any]:
    """The value of every field of a card that follows from its state."""
    standing = state.standing(scheduler)
    if state.suspended:
        status = "suspended"
    elif standing is None:
        status = "new"
    else:
        status = "mastered" if standing.mastered else "active"
    return {
        "state": state.stored,
        "status": status,
        "box": standing.box if standing else 0,
        "interval": standing.interval if standing else 0,
        "due_day": standing.due_day if standing else None,
        "due_at": standing.due_at if standing else None,
        "first_day": state.first_day,
        "last_day": state.last_day,
        "reviews": state.reviews,
        "misses": state.misses,
    }


def replayed(log: Sequence[Entry], scheduler: Scheduler[Any], *, seed: str) -> dict[str, Any]:
    """The same for a whole log, with the fields that say where the log ends."""
    last = ordered(log)[-1] if log else None
    return columns_of(fold(log, scheduler, seed=seed), scheduler) | {
        "place": last.place if last else 0,
        "last_at": last.event.at if last else None,
    }
