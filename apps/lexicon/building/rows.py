"""A staged pack as the rows to store, and a stored pack as records again."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from itertools import islice
from typing import Any

from apps.material.lemmas import lower

from ..limits import MAX_SENSES, MAX_TRANSLATIONS, MAX_VARIANTS
from ..models import NO_LEMMA, Pack
from ..records import Credit, Inflection, Meaning, Pair, Record
from .counting import Counts
from .senses import Senses
from .staging import Staging

Row = tuple[Any, ...]

WORD_FIELDS = ("lemma", "key", "rank", "count", "meaning", "stored_senses", "examples")
FORM_FIELDS = ("key", "lemma")
SENTENCE_FIELDS = (
    *("number", "text", "translations", "variants"),
    *("lemmas", "places", "source", "author"),
)
FORMS = "SELECT key, headword FROM form WHERE headword IN (SELECT headword FROM meaning)"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def word_rows(
    staging: Staging,
    counts: Counts,
    ranks: Mapping[str, int],
    examples: Mapping[str, list[int]],
    senses: Senses,
) -> Iterator[Row]:
    def row(lemma: str) -> Row:
        key = lower(lemma, staging.languages.language)
        ranked, numbers = senses.ranked(lemma)[:MAX_SENSES], examples.get(lemma, [])
        meaning = senses.to_teach(lemma, ranked, numbers)
        stored = _json([astuple(sense) for sense in ranked]), _json(numbers)
        return lemma, key, ranks.get(lemma), counts.uses[lemma], meaning, *stored

    yield from map(row, ranks)
    for (headword,) in staging.db.execute("SELECT DISTINCT headword FROM meaning"):
        if headword not in ranks:
            yield row(headword)


def form_rows(staging: Staging) -> Iterator[Row]:
    return staging.db.execute(f"{FORMS} ORDER BY rowid")


def sentence_rows(staging: Staging, ranks: Mapping[str, int]) -> Iterator[Row]:
    db = staging.db
    for number, text, lemmas, *rest in db.execute("""
        SELECT number, text, lemmas, places, source, author FROM sentence JOIN split USING (number)
    """):
        own = db.execute("SELECT text FROM translation WHERE sentence = ? ORDER BY rowid", [number])
        translations = [each for (each,) in islice(own, MAX_TRANSLATIONS)]
        alike = db.execute(
            "SELECT sentence FROM translation WHERE text = ? AND sentence != ?",
            [translations[0] if translations else None, number],
        )
        variants = [each for (each,) in alike]
        to_learn = " ".join(each if each in ranks else NO_LEMMA for each in lemmas.split())
        yield number, text, _json(translations), _json(variants[:MAX_VARIANTS]), to_learn, *rest


def records_of(pack: Pack) -> Iterator[Record]:
    credits = {
        source.number: Credit(source.title, source.makers, source.licence)
        for source in pack.sources.all()
    }
    yield from credits.values()
    current = None
    for word in pack.words.only("pack", "lemma", "stored_senses").order_by("id").iterator():
        for sense in sorted(word.senses, key=lambda sense: sense.place):
            if sense.reading == word.lemma:  # Taken from another spelling, and will be again.
                continue
            if sense.source != current:
                yield credits[current := sense.source]
            yield Meaning(word.lemma, sense.text, sense.part, sense.reading, -sense.place)
    for form in pack.forms.order_by("id").values_list(*FORM_FIELDS).iterator():
        yield Inflection(*form)
    sentences = pack.sentences.order_by("number")
    for text, translations, source, author in sentences.values_list(
        "text", "translations", "source", "author"
    ).iterator():
        if source != current:
            yield credits[current := source]
        yield from (Pair(text, translation, author) for translation in translations or [""])
