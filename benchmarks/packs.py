"""The Spanish pack: adding it to a running instance, and using it."""

import sys
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from apps.lexicon.jobs import pack_jobs, start_adding
from apps.lexicon.models import Pack
from apps.lexicon.operations import add_files
from apps.lexicon.queries import choose_sentence, examples_of, look_up, pack_of
from apps.lexicon.records import Languages
from mnemo import ROOT

from .browser import Browser
from .classroom import Seat, enrol
from .material import SMALL
from .results import Figure, Result
from .serving import serving
from .sites import Site, copy_of, empty, learner, seeded, studied
from .timing import Clock, interleaved
from .watching import MEGABYTE, memory_result, seconds_result, watching

DATA = ROOT.parent / "shared" / "data" / "language"
FILES = [DATA / "sentences/spa-eng.zip", DATA / "dictionaries/stardict-es-en.converted.zip"]
SPANISH = Languages("es", "en")
MAX_SECONDS, MAX_MEGABYTES_STORED, TARGET = 180, 120, 5
KNOWN_WORDS = 2000


def with_spanish() -> Path:
    """One learner who has nothing, and the pack."""

    def add_pack() -> None:
        add_files(languages=SPANISH, files=FILES, now=timezone.now())

    return seeded("spanish", empty(), add_pack)


def pack(clock: Clock) -> Iterator[Result]:
    if not DATA.is_dir():
        print("Skipped the pack: ../shared/data is absent.", file=sys.stderr)
        return
    with copy_of(studied(SMALL)) as site:
        yield from _adding(site)
        added = pack_of(*SPANISH)
        assert added, "The pack did not arrive."
        stored = Figure(added.size / MEGABYTE, "MB")
        yield Result("Spanish pack: stored", stored, Figure(MAX_MEGABYTES_STORED, "MB", "limit"), 1)
        yield from _using(site, added, clock)


def _adding(site: Site) -> Iterator[Result]:
    classmate = enrol(0, 999)
    uploads = [SimpleUploadedFile(path.name, path.read_bytes()) for path in FILES]
    with serving(site) as address, watching(Seat(address, classmate)) as (sizes, answers):
        began = time.perf_counter()
        start_adding(owner_id=learner().pk, languages=SPANISH, uploads=uploads, now=timezone.now())
        while pack_jobs().unfinished().exists():
            time.sleep(0.5)
        seconds = time.perf_counter() - began
    yield seconds_result("Spanish pack: added by the worker", seconds, MAX_SECONDS)
    yield memory_result("Spanish pack: whole instance meanwhile", sizes)
    longest = max(filter(None, answers))
    yield seconds_result("Spanish pack: another's longest answer", longest, 1, answers.count(None))


def _using(site: Site, added: Pack, clock: Clock) -> Iterator[Result]:
    commonest = list(added.words.filter(rank__lte=KNOWN_WORDS))
    known = {word.lemma for word in commonest}
    words = cycle(Random(1).sample(commonest, 200))
    forms = cycle(t.text for each in added.sentences.all()[50_000:50_040] for t in each.tokens)

    def find() -> None:
        for word in look_up(added, next(forms))[:1]:
            examples_of(added, word, 5)

    def choose() -> None:
        word = added.words.get(pk=next(words).pk)
        choose_sentence(added, word, known=known, last_seen=lambda texts: {})

    *times, bare = interleaved(find, choose, Browser(site).bare, rounds=200, clock=clock)
    for work, seconds in zip(("a look-up", "a choice of sentence"), times, strict=True):
        figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
        yield Result(f"Spanish pack: {work}", *figures, TARGET)
