"""Terms about where an item is, what it is, and when it was written."""

import re
from collections.abc import Callable
from datetime import date, datetime

from django.db.models import Count, Q

from apps.accounts.days import day_start
from apps.content.deck_names import SEPARATOR
from apps.content.faces import MEDIA_WORDS
from apps.content.models import DeckItem, Item
from apps.content.search import fold
from apps.notes.note_types import NoteType
from apps.notes.stock import BASIC

from ..patterns import Pattern
from ..syntax import Term
from .base import EVERYTHING, Condition, Library, first_of_days, ids_in
from .text import with_note


def deck(term: Term, library: Library) -> Condition:
    """With the decks beneath it."""
    if term.value == "*":
        return Condition(item=EVERYTHING)
    decks = decks_called(term.value, library)
    entries = DeckItem.with_bin.filter(deck__in=decks)
    return Condition(lists=(entries.values_list("item", flat=True),))


def note_type(term: Term, library: Library) -> Condition:
    name = Pattern.of(term.value)
    types = [pk for pk, each in library.note_types.items() if _is_called(each, name)]
    found = with_note(Q(note_type__in=types), library)
    if _is_called(BASIC, name):
        found |= is_plain(library)
    return Condition(item=found)


def note_type_id(term: Term, library: Library) -> Condition:
    wanted = ids_in(term)
    types = [pk for pk, each in library.note_types.items() if each.id in wanted]
    return Condition(item=with_note(Q(note_type__in=types), library))


def number(term: Term, library: Library) -> Condition:
    return library.listed(number__in=ids_in(term))


def added(term: Term, library: Library) -> Condition:
    return library.listed(created_at__gte=_since(term, library))


def edited(term: Term, library: Library) -> Condition:
    return library.listed(edited_at__gte=_since(term, library))


def duplicate(library: Library) -> Condition:
    """Words with the same front. Two pictures are not the same for having no words."""
    words = library.learner.items.filter(kind=Item.Kind.WORD)
    fronts = words.exclude(front__in=MEDIA_WORDS.values()).values("front")
    repeated = fronts.annotate(count=Count("*")).filter(count__gt=1).values("front")
    return Condition(item=Q(kind=Item.Kind.WORD, front__in=repeated))


def is_plain(library: Library) -> Q:
    """A front and back that needs no note."""
    return ~with_note(Q(), library)


def decks_called(text: str, library: Library) -> list[int]:
    """Accents count only where they tell two decks apart."""
    return _decks_called(text, library, str.casefold) or _decks_called(text, library, fold)


def _decks_called(text: str, library: Library, folding: Callable[[str], str]) -> list[int]:
    name = Pattern.of(text, folding).as_regex(".")
    path = re.compile(rf"{name}(?:\Z|{SEPARATOR}(?!:))", re.DOTALL)
    return [pk for pk, each in library.deck_names.items() if path.match(folding(each))]


def _is_called(note_type: NoteType, name: Pattern) -> bool:
    """“Mnemo Cloze” is the Cloze of cards that are written here."""
    own = fold(note_type.name)
    return name.matches(own) or name.matches(own.removeprefix("mnemo "))


def _since(term: Term, library: Library) -> datetime:
    first_day = date.fromordinal(first_of_days(term, term.value, library))
    return day_start(first_day, library.learner.zone)
