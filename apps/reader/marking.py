"""How well the learner knows each word of a page, a chapter or a book."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from apps.content.models import Deck
from apps.material.lemmas import lower, other_lemmas
from apps.memory.models import Card
from apps.tracks.knowledge import KNOWN, Knowledge, Standing, entry_key, knowledge_of

from .models import Book, Page


class Mark(StrEnum):
    """From the best known to the least."""

    KNOWN = "known"
    FADING = "fading"
    LEARNING = "learning"
    NEW = "new"


@dataclass(frozen=True)
class Marks:
    knowledge: Knowledge
    waiting: set[str]
    """The keys of words that are in the course, but have not been asked yet."""
    day: int

    def of(self, key: str) -> Mark:
        standing = self.knowledge.standings.get(key)
        if standing is None:
            return Mark.LEARNING if key in self.waiting else Mark.NEW
        if standing == Standing.REVIEWED and self.knowledge.due_days[key] < self.day:
            return Mark.FADING
        return Mark.LEARNING if standing == Standing.LEARNING else Mark.KNOWN

    def best_of(self, keys: Iterable[str]) -> Mark:
        return min(map(self.of, keys), key=list(Mark).index)


def marks_in(book: Book, now: datetime, among: Collection[str] | None = None) -> Marks:
    courses = book.owner.decks.filter(kind=Deck.Kind.COURSE, front_language=book.language)
    unasked = Card.objects.new().filter(item__entries__deck__in=courses)
    waiting = {entry_key(w, book.language) for w in unasked.values_list("item__front", flat=True)}
    knowledge = knowledge_of(book.owner, book.language, among=among)
    return Marks(knowledge, waiting, book.owner.study_day(now))


def marks_on(page: Page, now: datetime) -> list[Mark]:
    """One for each word. A form counts as any word that a dictionary would find it under."""
    book, language = page.book, page.book.language
    words = [(page.text[each.start : each.end], each.lemma) for each in page.layout.words]
    listed = defaultdict(list)
    if book.pack:
        forms = book.pack.forms.filter(key__in={lower(form, language) for form, _ in words})
        for key, lemma in forms.values_list("key", "lemma"):
            listed[key].append(lemma)
    keys = {
        (form, lemma): {
            entry_key(each, language)
            for each in (
                lemma,
                form,
                *listed[lower(form, language)],
                *other_lemmas(lemma, language),
            )
        }
        for form, lemma in set(words)
        if lemma
    }
    marks = marks_in(book, now, among=set().union(*keys.values()))
    return [marks.best_of(keys[word]) if word in keys else Mark.KNOWN for word in words]


def new_lemmas_on(page: Page, marks: list[Mark]) -> list[str]:
    pairs = zip(page.layout.words, marks, strict=True)
    return list(dict.fromkeys(word.lemma for word, mark in pairs if mark == Mark.NEW))


def share_known(book: Book, now: datetime) -> int:
    """Of its running words, as a percentage. Names and what is ignored are left out."""
    marks, uses = marks_in(book, now), Counter[Standing | None]()
    for lemmas in book.chapters.values_list("lemmas", flat=True).iterator(chunk_size=20):
        for lemma, count in lemmas.items():
            uses[marks.knowledge.of(lemma)] += count
    total = uses.total() - uses[Standing.IGNORED]
    return 100 * sum(uses[each] for each in KNOWN) // total if total else 100
