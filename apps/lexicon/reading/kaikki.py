"""kaikki.org's extracts of Wiktionary: a JSON line for each word and part of speech."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ..records import Credit, Inflection, Languages, Meaning, Record, Skipped
from .checks import is_same_language
from .lines import lines_of

CREDIT = Credit("Wiktionary", "its contributors, extracted by kaikki.org", "CC BY-SA")
# A table's own labels, and other words that it mentions.
NOT_INFLECTIONS = {
    *("table-tags", "inflection-template", "class", "canonical", "romanization", "auxiliary"),
    *("also", "error-unrecognized-form", "multiword-construction", "diminutive"),
}


class _Target(BaseModel):
    word: str


class _Sense(BaseModel):
    glosses: list[str] = []
    form_of: list[_Target] = []
    alt_of: list[_Target] = []
    tags: list[str] = []


class _Form(BaseModel):
    form: str = ""
    tags: list[str] = []


class _Entry(BaseModel):
    word: str
    lang_code: str
    pos: str = ""
    senses: list[_Sense] = []
    forms: list[_Form] = []


def read_kaikki(path: Path, languages: Languages) -> Iterator[Record]:
    yield CREDIT
    for line in lines_of(path):
        try:
            entry = _Entry.model_validate_json(line)
        except ValidationError:
            yield Skipped()
            continue
        is_wanted = is_same_language(entry.lang_code, languages.language)
        yield from (is_wanted and list(_records(entry))) or [Skipped()]


def _records(entry: _Entry) -> Iterator[Record]:
    has_meaning = False
    for sense in entry.senses:
        # "Driver" is an agent noun of "to drive", and a word in its own right.
        if (targets := sense.form_of or sense.alt_of) and "agent" not in sense.tags:
            yield from (Inflection(entry.word, target.word) for target in targets)
        elif sense.glosses:  # Those before the last are headings.
            has_meaning = True
            yield Meaning(entry.word, sense.glosses[-1], entry.pos)
    for form in entry.forms if has_meaning else []:
        if " " not in form.form and NOT_INFLECTIONS.isdisjoint(form.tags):
            yield Inflection(form.form, entry.word)
