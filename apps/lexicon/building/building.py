"""From files to a pack's rows."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path

from ..models import Form, Pack, Sentence, Source, Word
from ..queries import pack_of
from ..reading.files import readings_of
from ..reading.unpacking import Unpacker
from . import rows
from .counting import count_lemmas
from .examples import easiest_sentences
from .saving import save_rows, still_building
from .senses import Senses
from .staging import Added, Staging

Progress = Callable[[str, float], object]


def build(pack: Pack, files: Sequence[Path], folder: Path, progress: Progress) -> Added:
    """Fills the pack from the files and from the one that it will replace."""
    unpacker = Unpacker(folder / "unpacked", partial(progress, "Unpacking", 0))
    readings = readings_of({file: unpacker.unpack(file) for file in files}, pack.languages)
    with closing(Staging(folder / "staging.sqlite3", pack.languages)) as staging:
        if earlier := pack_of(*pack.languages):
            staging.keep(rows.records_of(earlier), partial(progress, "Reading the pack", 0.02))
        for done, reading in enumerate(readings):
            report = partial(progress, "Reading the files", 0.05 + 0.2 * done / len(readings))
            staging.add(reading.name, reading.records, report)
        added = staging.finish(partial(progress, "Pairing the sentences", 0.25))
        _rank_and_save(pack, staging, progress)
    return added


def _rank_and_save(pack: Pack, staging: Staging, progress: Progress) -> None:
    def step(name: str, start: float, end: float) -> Callable[[float], object]:
        return lambda done: progress(name, start + (end - start) * min(done, 1))

    counts = count_lemmas(staging, step("Counting the words", 0.3, 0.5))
    ranks = counts.ranks()
    senses = Senses(staging, ranks)
    examples = easiest_sentences(staging, counts, senses, step("Choosing examples", 0.5, 0.75))

    pack.headword_count = staging.count("SELECT DISTINCT headword FROM meaning")
    pack.sentence_count = staging.count("SELECT 1 FROM sentence")
    pack.running_words = sum(counts.uses[lemma] for lemma in ranks)
    total = len(ranks) + pack.headword_count + pack.sentence_count + staging.count(rows.FORMS)
    saved = 0

    def report(count: int) -> None:
        nonlocal saved
        saved += count
        step("Saving", 0.75, 1)(saved / total)

    words = rows.word_rows(staging, counts, ranks, examples, senses)
    save_rows(pack, Word, rows.WORD_FIELDS, words, report)
    save_rows(pack, Form, rows.FORM_FIELDS, rows.form_rows(staging), report)
    save_rows(pack, Sentence, rows.SENTENCE_FIELDS, rows.sentence_rows(staging, ranks), report)
    with still_building(pack):
        Source.objects.bulk_create(
            Source(pack=pack, number=number, **asdict(credit))
            for number, credit in enumerate(staging.credits)
        )
