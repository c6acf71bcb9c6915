"""Each kind of search beside Anki's, on a collection that gives each something to find."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from tempfile import TemporaryDirectory

from anki.collection import Collection
from django.utils import timezone

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.library.browsing.listing import Listing
from apps.library.browsing.paging import PAGE_SIZE, page_of
from apps.library.browsing.rows import rows_of
from apps.library.browsing.sorting import Order
from apps.search.queries import find_word_ids

from .material import LARGE, SIZES, anki_collection
from .results import Figure, Result
from .sites import copy_of, empty, import_long_ago, learner, seeded, studied
from .timing import Clock, interleaved, profile
from .varied import varied

QUERIES = ("bere", "muse", "tufe", "lede", "veru")
SEARCHES = {
    "A word": "{nc}bere",
    "Two words and a third left out": "{nc}be {nc}mu -{nc}tu",
    "A phrase": '"{nc}re mu"',
    "Either of two words": "{nc}bere or {nc}muse",
    "A wildcard": "{nc}be*muse",
    "A deck with its children": '"deck:Words::Year 2"',
    "A tag with its children": "tag:exam1",
    "A tag with a wildcard": "tag:*::topic_1",
    "The front": "front:{nc}be*",
    "The back": "back:{nc}*muse*",
    "A note's own field": "example:{nc}*bere*",
    "New": "is:new",
    "Due": "is:due",
    "Suspended": "is:suspended",
    "A flag": "flag:1",
    "Flagged": "-flag:0",
    "Added": "added:7",
    "Edited": "edited:7",
    "Answered": "rated:7",
    "Missed this week": "rated:7:1",
    "Answered Good": "rated:7:3",
    "Notes by id": "nid:{ids}",
    "Interval": "prop:ivl>=50",
    "Due date": "prop:due<=3",
    "Lapses": "prop:lapses>=3",
    "A tag less the suspended": "tag:exam1 -is:suspended",
    "A deck, a state and a word": '"deck:Words::Year 2" (is:due or is:new) {nc}be',
}
"""Anki ignores accents only where it is told to, with `nc:`."""


def search(clock: Clock) -> Iterator[Result]:
    yield from _whole_rows(clock)
    yield from _each_kind(clock)


def _whole_rows(clock: Clock) -> Iterator[Result]:
    """As the Library lists them, with their cards and decks."""
    for size in SIZES:
        with copy_of(studied(size)), anki_collection(size) as collection:
            find = partial(_list, learner(), cycle(QUERIES))
            anki_find = partial(_anki_list, collection, cycle(QUERIES))
            assert all(find() == anki_find() for _ in QUERIES)
            ours, anki = interleaved(find, anki_find, rounds=30, clock=clock)
            figures = Figure(ours, "s"), Figure(anki, "s", "Anki")
            work = f"Accent-blind search, first page, {size:,} cards"
            yield Result(work, *figures, 1, partial(profile, find, 20))


def _each_kind(clock: Clock) -> Iterator[Result]:
    folder = varied(LARGE)
    site = seeded(
        f"imported-{folder.name}", empty(), partial(import_long_ago, folder / "varied.apkg")
    )
    with copy_of(site), TemporaryDirectory() as copy:
        shutil.copy(folder / "collection.anki2", copy)
        with closing(Collection(f"{copy}/collection.anki2")) as collection:
            ids = ",".join(map(str, sorted(collection.find_notes(""))[:: LARGE // PAGE_SIZE]))
            for kind, text in SEARCHES.items():
                find = partial(_find, learner(), text.format(nc="", ids=ids))
                anki_find = partial(_anki_find, collection, text.format(nc="nc:", ids=ids))
                found = find()
                assert found == anki_find() > 0, f"{kind}: {found} here, {anki_find()} in Anki."
                ours, anki = interleaved(find, anki_find, rounds=9, clock=clock)
                work = f"{kind}, `{text.format(nc='', ids='…')}`: {found:,} of {LARGE:,}"
                figures = Figure(ours, "s"), Figure(anki, "s", "Anki")
                yield Result(work, *figures, 1, partial(profile, find, 5))


def _find(owner: Learner, text: str) -> int:
    """Every match's id, and then the first page of them."""
    ids = find_word_ids(owner, text, timezone.now())
    list(Item.objects.filter(id__in=ids[:PAGE_SIZE]).only("front", "back", "tags", "faces"))
    return len(ids)


def _anki_find(collection: Collection, text: str) -> int:
    ids = collection.find_notes(text)
    for note_id in ids[:PAGE_SIZE]:
        collection.get_note(note_id)
    return len(ids)


def _list(owner: Learner, queries: Iterator[str]) -> int:
    """Counts the matches, and reads the first page of them."""
    listing = Listing(owner, timezone.now(), next(queries))
    page = page_of(listing, Order(), "1")
    rows_of(listing, list(page), Order(), last_box=5)
    return page.paginator.count


def _anki_list(collection: Collection, queries: Iterator[str]) -> int:
    ids = collection.find_notes(f"nc:{next(queries)}")
    for note_id in ids[:PAGE_SIZE]:
        collection.get_note(note_id)
    return len(ids)
