"""What the worker does for copies. The copy's ledger says what is left, so both can resume."""

from django.utils import timezone

from apps.accounts.pauses import with_pauses
from apps.content.models import BinEntry, Deck
from apps.content.progress import with_progress
from apps.jobs.failures import JobError
from apps.jobs.work import Work
from apps.memory.operations.binning import join_removals

from ..models import Copy
from ..queries import gets_updates
from .belongings import films_ahead
from .decks import DeckUpdate
from .ledger import ledger_of
from .operations import OriginalChangedError, digest_of, reread, write
from .parts import DECKS_PER_PART, keys_to_add, keys_to_update, parts_of
from .subdecks import Subdecks, originals_by_key, places_of
from .words import marks_now

CHANGED_AGAIN = "The original has changed since you looked it over."
NOT_SHARED = "The original is no longer shared with you."


def fill_copy(work: Work, deck_id: int) -> None:
    _take_subdecks(work, deck_id)
    original, copy = _still_shared(deck_id)
    for keys in with_progress(work, parts_of(original, keys_to_add(original, copy)), "card"):
        with films_ahead(original, copy, keys), work.lock():
            original, copy = _still_shared(deck_id)
            write(copy=copy, update=DeckUpdate(original, copy, keys), now=timezone.now())


def update_copy(
    work: Work, deck_id: int, version: str, keep_removed: bool, entry_id: int = 0
) -> None:
    original, copy = _still_shared(deck_id)
    work.progress("Comparing your copy with the original")
    originals, entry = originals_by_key(original), BinEntry.objects.filter(pk=entry_id).first()
    marks = marks_now(originals)
    if digest_of(marks, places_of(originals)) != version:
        raise JobError(CHANGED_AGAIN)
    _take_subdecks(work, deck_id)
    parts = parts_of(original, keys_to_update(marks, ledger_of(copy).marks))
    for keys in with_progress(work, parts, "card"):
        with films_ahead(original, copy, keys), work.lock():
            original, copy = _still_shared(deck_id)
            try:
                update = reread(original, copy, keys, marks)
            except OriginalChangedError:
                raise JobError(CHANGED_AGAIN) from None
            removal = write(copy=copy, update=update, keep_removed=keep_removed, now=timezone.now())
            if entry := join_removals(entry, removal):
                work.remember(entry_id=entry.pk)
    with work.lock():
        Subdecks(*_still_shared(deck_id)).finish(timezone.now(), keep_removed=keep_removed)


def _take_subdecks(work: Work, deck_id: int) -> None:
    changes = Subdecks(*_still_shared(deck_id)).changes
    for done in with_pauses(range(0, changes, DECKS_PER_PART)):
        work.progress("Making decks", done / changes)
        with work.lock():
            Subdecks(*_still_shared(deck_id)).write(timezone.now(), at_most=DECKS_PER_PART)


def _still_shared(deck_id: int) -> tuple[Deck, Copy]:
    """The original and the copy, as they are now."""
    copy = Copy.objects.select_related("deck__owner", "original").get(deck=deck_id)
    if copy.original is None or not gets_updates(copy):
        raise JobError(NOT_SHARED)
    return copy.original, copy
