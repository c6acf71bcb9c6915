"""A long book: putting it on the shelf of a running instance, and turning its pages."""

import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from django.urls import reverse
from django.utils import timezone

from apps.content.models import Item
from apps.jobs.models import Job
from apps.lexicon.models import Pack
from apps.memory.models import Card
from apps.reader.models import Book
from apps.reader.shelving import start_adding

from .browser import Browser
from .classroom import Seat, enrol
from .packs import DATA, with_spanish
from .results import Figure, Result
from .serving import serving
from .sites import Site, copy_of, import_long_ago, learner, seeded
from .timing import Clock, interleaved
from .watching import memory_result, seconds_result, watching

LONG, SHORT, KNOWN_WORDS = 200_000, 5_000, 20_000
MAX_SECONDS, TARGET, GROWTH = 20, 25, 1.3
SENTENCES_A_PARAGRAPH = 12


def book(clock: Clock) -> Iterator[Result]:
    if not DATA.is_dir():
        print("Skipped the book: ../shared/data is absent.", file=sys.stderr)
        return
    with copy_of(seeded("spanish-known", with_spanish(), _learn)) as site:
        classmate, texts = enrol(0, 999), [_text_of(LONG), _text_of(SHORT)]
        with serving(site) as address, watching(Seat(address, classmate)) as (sizes, answers):
            seconds, _ = map(_shelve, texts)
        work = f"A book of {LONG:,} words"
        yield seconds_result(f"{work}: on the shelf", seconds, MAX_SECONDS)
        yield memory_result(f"{work}: whole instance meanwhile", sizes)
        longest = max(filter(None, answers))
        yield seconds_result(f"{work}: another's longest answer", longest, 1, answers.count(None))
        yield from _turning(site, work, *learner().books.order_by("id"), clock=clock)


def _learn() -> None:
    """A card for each of the commonest words, which waits a month."""
    words = Pack.objects.get().words.order_by("-count", "id")[:KNOWN_WORDS]
    with TemporaryDirectory() as folder:
        file = Path(folder, "known.tsv")
        file.write_text("".join(f"{word.lemma}\tmeaning {word.pk}\n" for word in words))
        import_long_ago(file)
    today = learner().study_day(timezone.now())
    Item.objects.update(front_language="es", back_language="en")
    Card.objects.update(status=Card.Status.ACTIVE, interval=30, last_day=today, due_day=today + 30)


def _text_of(length: int) -> str:
    sentences = list(Pack.objects.get().sentences.order_by("id").values_list("text", flat=True))
    Random(1).shuffle(sentences)
    parts, words = [], 0
    for number, sentence in enumerate(sentences, start=1):
        parts.append(sentence + (" " if number % SENTENCES_A_PARAGRAPH else "\n\n"))
        if (words := words + len(sentence.split())) >= length:
            break
    return "".join(parts)


def _shelve(text: str) -> float:
    began = time.perf_counter()
    job = start_adding(owner=learner(), text=text, now=timezone.now())
    while Job.objects.filter(pk=job.pk).unfinished().exists():
        time.sleep(0.1)
    return time.perf_counter() - began


def _turning(site: Site, work: str, long: Book, short: Book, *, clock: Clock) -> Iterator[Result]:
    browser = Browser(site)
    in_long, in_short = (
        cycle(map(each.url_of_page, range(1, each.page_count, each.page_count // 15)))
        for each in (long, short)
    )
    page, short_page, share, bare = interleaved(
        lambda: browser.get(next(in_long)),
        lambda: browser.get(next(in_short)),
        lambda: browser.get(reverse("reader:known", args=[long.uuid]), htmx=True),
        browser.bare,
        rounds=15,
        clock=clock,
    )
    turned, beside = f"{work}: a page, {KNOWN_WORDS:,} known", Figure(bare, "s", "bare view")
    yield Result(turned, Figure(page, "s"), beside, TARGET)
    yield Result(turned, Figure(page, "s"), Figure(short_page, "s", f"{SHORT:,} words"), GROWTH)
    yield Result(f"{work}: its share known, after the shelf", Figure(share, "s"), beside, None)
