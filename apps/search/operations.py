"""Saved searches. Each operation raises `SearchError` with a sentence if it cannot be done."""

from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from .errors import SearchError, quotation
from .limits import MAX_NAME_LENGTH, MAX_SAVED_SEARCHES
from .models import SavedSearch
from .queries import check_search


def save_search(*, owner: Learner, name: str, query: str, now: datetime) -> SavedSearch:
    """Saving the same again changes nothing."""
    name, query = _checked(owner, name, query, now)
    with learner_lock(owner.pk):
        if same := owner.saved_searches.filter(name=name, query=query).first():
            return same
        _require_free(owner, name)
        if owner.saved_searches.count() >= MAX_SAVED_SEARCHES:
            raise SearchError(f"There is room for {MAX_SAVED_SEARCHES} searches. Delete one first.")
        return owner.saved_searches.create(name=name, query=query)


def change_search(*, search: SavedSearch, name: str, query: str, now: datetime) -> None:
    name, query = _checked(search.owner, name, query, now)
    with learner_lock(search.owner_id):
        _require_free(search.owner, name, besides=search.pk)
        SavedSearch.objects.filter(pk=search.pk).update(name=name, query=query)
    search.name, search.query = name, query


def delete_search(*, search: SavedSearch) -> None:
    with learner_lock(search.owner_id):
        SavedSearch.objects.filter(pk=search.pk).delete()


def _checked(owner: Learner, name: str, query: str, now: datetime) -> tuple[str, str]:
    name, query = " ".join(name.split()), query.strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise SearchError(f"Give the search a name of up to {MAX_NAME_LENGTH} characters.")
    if not query:
        raise SearchError("Type a search to save.")
    check_search(owner, query, now)
    return name, query


def _require_free(owner: Learner, name: str, besides: int = 0) -> None:
    """SQLite ignores case in ASCII only, so names are compared here."""
    others = owner.saved_searches.exclude(pk=besides).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise SearchError(f"You have a search called {quotation(name)} already.")
