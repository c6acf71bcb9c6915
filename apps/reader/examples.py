"""A saved word's sentences in its book, for the course to ask it in."""

from collections.abc import Iterator

from apps.lexicon.queries import NEVER_AGAIN, meanings_of
from apps.memory.models import Card
from apps.tracks.knowledge import last_seen
from apps.tracks.word_lists import Example, Token

from .models import SavedWord
from .passages import Passage

PAGES_SEARCHED = 30
MAX_SENTENCE_LENGTH = 250


def from_its_book(*, card: Card, language: str) -> Example | None:
    """The sentence that it was saved from, and then short ones from the pages that were read."""
    saved = SavedWord.objects.filter(item=card.item_id, page__book__bin_entry=None)
    if (first := saved.select_related("page__book__owner").order_by("id").first()) is None:
        return None
    own = Passage(first.page, first.first, first.last)
    others = sorted(_other_uses(own), key=lambda each: len(each.sentence))
    passages = [own, *(each for each in others if len(each.sentence) <= MAX_SENTENCE_LENGTH)]
    seen = last_seen(first.page.book.owner, [_text_of(each) for each in passages])
    chosen = min(passages, key=lambda each: seen.get(_text_of(each), 0))
    when = seen.get(_text_of(chosen), 0)
    return None if when == NEVER_AGAIN else _example(chosen, is_seen=bool(when))


def _other_uses(own: Passage) -> Iterator[Passage]:
    """None from past the learner's place, which would give the story away."""
    book, lemma = own.page.book, own.lemma
    read = book.pages.filter(number__lte=max(book.place, own.page.number))
    for page in read.filter(lemmas__contains=f" {lemma} ").order_by("-number")[:PAGES_SEARCHED]:
        places = (n for n, word in enumerate(page.layout.words) if word.lemma == lemma)
        yield from (Passage(page, number, number) for number in places)


def _text_of(passage: Passage) -> str:
    return passage.page.text[passage.around.start : passage.around.end]


def _example(passage: Passage, *, is_seen: bool) -> Example:
    book, words, (start, end) = passage.page.book, passage.page.layout.words, passage.around
    asked = words[passage.first]._replace(end=words[passage.last].end)
    before = [each for each in words[: passage.first] if each.start >= start]
    after = [each for each in words[passage.last + 1 :] if each.end <= end]
    meanings = meanings_of(book.pack, {w.lemma for w in (*before, *after)}) if book.pack else {}
    return Example(
        text=_text_of(passage),
        wordings=[_text_of(passage)],
        translations=[],
        tokens=[
            Token(
                start=each.start - start,
                end=each.end - start,
                lemma=each.lemma or None,
                meaning=meanings.get(each.lemma, ""),
            )
            for each in (*before, asked, *after)
        ],
        place=len(before),
        is_seen=is_seen,
        credit=f"The sentence is from “{book.title}”.",
    )
