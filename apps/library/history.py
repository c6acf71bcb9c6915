"""Cards and their logs in a learner's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from apps.content.models import Direction, Item
from apps.content.wording import counted
from apps.memory.events import Entry, Event, Kind, ordered
from apps.memory.folding import columns_of, trace
from apps.memory.models import Card, Policy
from apps.memory.replay import logs_of, with_policies
from apps.memory.schedulers import FSRS, Rating
from apps.memory.seeds import seed_of

ANSWERS: dict[int | None, str] = {
    Rating.AGAIN: "Missed",
    Rating.HARD: "Known with effort",
    Rating.GOOD: "Known",
    Rating.EASY: "Known easily",
}
CHANGES: dict[str, str] = {
    Kind.IMPORT: "Progress imported",
    Kind.CONFORM: "Adjusted to new settings",
    Kind.RESET: "Reset",
    Kind.SUSPEND: "Suspended",
    Kind.RESUME: "Resumed",
    Kind.REVIVE: "Brought back",
    Kind.DUE: "Due date set",
    Kind.MERGE: "Merged with a duplicate",
}


@dataclass(frozen=True)
class Place:
    """Where a card is and, if it is in the rotation, when it is due."""

    label: str
    due: date | None = None


@dataclass(frozen=True)
class Line:
    at: datetime
    way: str
    what: str
    then: Place


@dataclass(frozen=True)
class Answer:
    day: date
    result: str


def way_of(card: Card) -> str:
    return dict(Direction.choices).get(card.variant, card.variant.capitalize())


def place_of(card: Card, last_box: int) -> Place:
    if card.status == Card.Status.ACTIVE:
        due = card.owner.study_date(card.due_at) if card.due_at else card.due_on
        if due and card.buried_until:
            due = max(due, date.fromordinal(card.buried_until))
        if card.policy.scheduler_name == FSRS.name:
            return Place(f"{counted(max(card.interval, 1), 'day')} apart", due)
        return Place(f"Box {min(card.box, last_box)}", due)
    return Place(card.get_status_display())


def answers_to(card: Card) -> list[Answer]:
    """The latest first, each as it was last corrected, and without those that were undone."""
    events = [entry.event for entry in ordered(logs_of([card])[card.pk])]
    return [
        Answer(date.fromordinal(event.day), ANSWERS[event.rating])
        for event in reversed(events)
        if event.kind == Kind.REVIEW and event.rating
    ]


def history_of(item: Item, last_box: int) -> list[Line]:
    """The latest first, each line with where the card stood then, going by all that is known."""
    cards = with_policies(item.cards.all())
    logs = logs_of(cards)
    lines = [line for card in cards for line in _lines(item, card, logs[card.pk], last_box)]
    return sorted(lines, key=lambda line: line.at)[::-1]


def _lines(item: Item, card: Card, log: Sequence[Entry], last_box: int) -> Iterator[Line]:
    as_logged = {entry.sequence: entry for entry in log}
    amended = {entry.event.target for entry in log if entry.event.kind == Kind.AMEND}
    # Each line is told under the scheduler of its time.
    schedulers = {entry.scheduler.name: entry.scheduler for entry in log}
    traces = [trace(log, each, seed=seed_of(card.uuid)) for each in schedulers.values()]
    for steps in zip(*traces, strict=True):
        logged = as_logged[steps[0][0].sequence]
        entry, state = steps[list(schedulers).index(logged.scheduler.name)]
        if entry.event.kind != Kind.REDATE:
            what = _what(logged, entry.event if entry.sequence in amended else None)
            policy = Policy(scheduler_name=entry.scheduler.name)
            then = Card(owner=item.owner, policy=policy, **columns_of(state, entry.scheduler))
            yield Line(entry.event.at, way_of(card), what, place_of(then, last_box))


def _what(logged: Entry, corrected: Event | None) -> str:
    event = logged.event
    match event.kind:
        case Kind.REVIEW if corrected:
            return f"{ANSWERS[event.rating]} ({'corrected' if corrected.rating else 'undone'})"
        case Kind.REVIEW:
            return ANSWERS[event.rating]
        case Kind.RESET if corrected:
            return "Reset (undone)"
        case Kind.AMEND if event.data:
            return "Reset undone, to keep the duplicate’s progress"
        case Kind.AMEND if event.rating:
            return f"Answer corrected to “{ANSWERS[event.rating]}”"
        case Kind.AMEND:
            return "Answer undone"
        case Kind.SUSPEND if event.data and event.data.get("reason"):
            return f"Suspended. {event.data['reason']}"
        case Kind.SWITCH:
            return f"Switched to {logged.scheduler.label}"
    return CHANGES[event.kind]
