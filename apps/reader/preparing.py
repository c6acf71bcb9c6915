"""A chapter's commonest words that the learner does not know yet."""

from dataclasses import dataclass
from datetime import datetime

from apps.lexicon.models import Word
from apps.lexicon.queries import look_up
from apps.tracks.knowledge import entry_key

from .marking import Mark, marks_in
from .models import Chapter
from .passages import Passage

WORDS_OFFERED = 20


@dataclass(frozen=True)
class Offer:
    lemma: str
    uses: int
    entry: Word | None


def offers_before(chapter: Chapter, now: datetime) -> list[Offer]:
    book, offers = chapter.book, list[Offer]()
    marks = marks_in(book, now)
    for lemma, uses in sorted(chapter.lemmas.items(), key=lambda each: (-each[1], each[0])):
        if len(offers) == WORDS_OFFERED:
            break
        if marks.of(entry_key(lemma, book.language)) == Mark.NEW:
            found = (
                [word for word in look_up(book.pack, lemma) if word.meaning] if book.pack else []
            )
            found.sort(key=lambda word: word.lemma != lemma)
            if not found or marks.of(entry_key(found[0].lemma, book.language)) == Mark.NEW:
                offers.append(Offer(lemma, uses, next(iter(found), None)))
    return offers


def first_use(chapter: Chapter, lemma: str) -> Passage | None:
    """SQLite's `contains` ignores case, so a page that it finds may lack the lemma."""
    for page in chapter.pages.filter(lemmas__contains=f" {lemma} ").order_by("number").iterator():
        page.book, page.chapter = chapter.book, chapter
        for number, word in enumerate(page.layout.words):
            if word.lemma == lemma:
                return Passage(page, number, number)
    return None
