"""Terms about one card: its state, its flag, its figures, and which of its note's cards it is."""

import re
from collections import defaultdict
from collections.abc import Callable

from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.lookups import In

from apps.content.search import fold
from apps.memory.models import Card, Tally
from apps.notes.rendering.variants import DIRECTIONS

from ..patterns import Pattern
from ..syntax import Term
from . import history, items
from .base import NOTHING, Comparison, Condition, Library, first_of_days, ids_in, whole_number
from .text import with_note

Status = Card.Status

FIGURE = re.compile(r"([a-z]+)(<=|>=|!=|=|<|>)(.*)", re.DOTALL)
COLUMNS = {"ivl": "interval", "reps": "reviews", "misses": "misses"}
PROPERTIES = ("ivl", "due", "lapses", "reps", "misses", "box", "rated")
FLAGS = {each.name.lower(): each.value for each in Card.Flag}


def _is_learning() -> Q:
    """Mnemo has no learning steps. Nearest to those is a wait of hours, or a day after a miss."""
    answers = Tally.objects.filter(card=OuterRef("id")).order_by("-day", "-id")
    missed_last = In(Subquery(answers.values("result")[:1]), [each.value for each in Tally.MISSES])
    return Q(due_day__isnull=False) & (Q(interval=0) | Q(interval=1) & Q(missed_last))


def _is_review() -> Q:
    """As in Anki, a card that is being learnt again is both this and `is:learn`."""
    return Q(due_day__isnull=False) & ~(Q(first_day=F("last_day")) & _is_learning())


def _is_scheduled(library: Library) -> Q:
    buried = Card.with_bin.filter(owner=library.learner).buried(library.today)
    return Q(status=Status.ACTIVE) & ~Q(id__in=buried.values("id"))


def _is_due(library: Library) -> Q:
    is_time = Q(due_at=None) | Q(due_at__lte=library.now)
    return _is_scheduled(library) & Q(due_day__lte=library.today) & is_time


STATES: dict[str, Callable[[Library], Q]] = {
    "new": lambda library: Q(status__in=[Status.NEW, Status.SUSPENDED], due_day=None),
    "learn": lambda library: _is_learning(),
    "review": lambda library: _is_review(),
    "due": _is_due,
    "suspended": lambda library: Q(status=Status.SUSPENDED),
    "buried": lambda library: Q(buried_until__gt=library.today),
    "mastered": lambda library: Q(status=Status.MASTERED),
}


def state(term: Term, library: Library) -> Condition:
    name = term.value.lower()
    if name == "duplicate":
        return items.duplicate(library)
    name = "buried" if name == "buried-manually" else name
    if name == "buried-sibling":
        return Condition(card=NOTHING)
    if name not in STATES:
        raise term.mistake(f"“is:” takes {', '.join(STATES)} or duplicate")
    return Condition(card=STATES[name](library))


def flag(term: Term, library: Library) -> Condition:
    explanation = "“flag:” takes a colour such as red, a number from 1 to 7, or 0 for no flag"
    number = FLAGS.get(term.value.lower())
    if number is None:
        number = whole_number(term, term.value, explanation)
    if number not in FLAGS.values():
        raise term.mistake(explanation)
    is_flagged = Q(flag__gt=0)  # In the words of its index.
    return Condition(card=is_flagged & Q(flag=number) if number else ~is_flagged)


def figure(term: Term, library: Library) -> Condition:
    parts = FIGURE.fullmatch(term.value.lower())
    if not parts or parts[1] not in PROPERTIES:
        names = f"{', '.join(PROPERTIES[:-1])} or {PROPERTIES[-1]}"
        raise term.mistake(f"“prop:” takes {names} with a comparison, such as prop:ivl>=10")
    name, sign, text = parts.groups()
    text, colon, button = text.partition(":") if name == "rated" else (text, "", "")
    number = whole_number(term, text, f"{name} is compared with a whole number")
    amount, day = Comparison(sign, number), Comparison(sign, library.today + number)
    match name:
        case "due":
            found = _is_scheduled(library) & day.of("due_day")
        case "box":
            found = Q(status=Status.ACTIVE) & amount.of("box")
        case "lapses":
            return history.lapses(amount, library)
        case "rated":
            rating = history.rating_in(term, button) if colon else None
            return history.answered(day, rating, library)
        case _:
            found = amount.of(COLUMNS[name])
    return Condition(card=found)


def introduced(term: Term, library: Library) -> Condition:
    return Condition(card=Q(first_day__gte=first_of_days(term, term.value, library)))


def card_id(term: Term, library: Library) -> Condition:
    return Condition(card=Q(id__in=ids_in(term)))


def template(term: Term, library: Library) -> Condition:
    """By its number, which for a text with gaps is the gap's, or by its template's name."""
    if term.value.isascii() and term.value.isdigit():
        return Condition(card=_is_card(max(whole_number(term, term.value, ""), 1) - 1))
    name, found = Pattern.of(term.value), NOTHING
    items_by_ordinal: dict[int, Q] = {}
    types_by_ordinal = defaultdict(list)
    for pk, note_type in library.note_types.items():
        for ordinal, each in enumerate(note_type.templates):
            if name.matches(fold(each.name)):
                types_by_ordinal[ordinal].append(pk)
    for ordinal, types in types_by_ordinal.items():
        items_by_ordinal[ordinal] = with_note(Q(note_type__in=types), library)
    for ordinal in range(len(DIRECTIONS)):
        if name.matches(f"card {ordinal + 1}"):
            items_by_ordinal[ordinal] = items_by_ordinal.get(ordinal, Q()) | items.is_plain(library)
    for ordinal, of_item in items_by_ordinal.items():
        found |= Condition(of_item, _is_card(ordinal)).on_cards(library)
    return Condition(card=found)


def _is_card(ordinal: int) -> Q:
    numbered = [f"card {ordinal + 1}", f"cloze {ordinal + 1}"]
    return Q(variant__in=[*numbered, *DIRECTIONS[ordinal : ordinal + 1]])
