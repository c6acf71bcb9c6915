"""Saved searches follow a renamed deck, or an exam on one would be left with no cards."""

from contextlib import suppress
from functools import partial

from apps.content.deck_names import SEPARATOR

from .errors import SearchError
from .models import SavedSearch
from .patterns import Pattern
from .syntax import Term, parse, with_terms, written
from .terms import deck_term


def on_deck_renamed(*, owner_id: int, old: str, new: str) -> None:
    """Call it under the lock."""
    for search in SavedSearch.objects.filter(owner=owner_id):
        with suppress(SearchError):  # It came from an account file, or has grown too long.
            before = parse(search.query)
            after = with_terms(before, partial(_renamed, old=old, new=new))
            if after != before:
                search.query = written(after)
                parse(search.query)
                search.save(update_fields=["query"])


def _renamed(term: Term, *, old: str, new: str) -> str:
    path, depth = Pattern.of(term.value, str).as_name.split(SEPARATOR), old.count(SEPARATOR) + 1
    if term.name.lower() == "deck" and SEPARATOR.join(path[:depth]).casefold() == old.casefold():
        return deck_term(SEPARATOR.join([new, *path[depth:]]))
    return term.written
