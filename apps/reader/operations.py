"""What a reader does with words. All of it is kept where the course keeps it."""

from collections.abc import Collection
from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.content.drafts import ItemDraft
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.lessons.creation.drafting import start_draft
from apps.lessons.models import Draft
from apps.lexicon.models import Word
from apps.lexicon.queries import credit_for
from apps.material.files.values import LESSON
from apps.material.spans import ends_sentence
from apps.tracks.course import Course
from apps.tracks.knowledge import assumed_words, entry_key
from apps.tracks.models import AssumedWord, Track
from apps.tracks.operations.course import add_own_word, doubt_word, set_words_per_day
from apps.tracks.operations.tracks import create_track

from .marking import marks_on, new_lemmas_on
from .models import Book, Chapter, Page, SavedWord
from .passages import Passage

SAID = AssumedWord.Reason.SAID


def track_for(*, book: Book, now: datetime) -> Track:
    """The learner's first in its language, which is made if there is none."""
    with learner_lock(book.owner_id):
        track = book.owner.tracks.filter(language=book.language).first()
        return track or create_track(owner=book.owner, language=book.language, now=now)


def save_word(*, passage: Passage, meaning: str, entry: Word | None, now: datetime) -> str:
    """Puts it in the language's course, and returns it as the card has it."""
    page, book = passage.page, passage.page.book
    word = entry.lemma if entry else passage.lemma
    credit = credit_for(book.pack, words=[entry]) if book.pack and entry else ""
    place = ", ".join(filter(None, [book.title, page.chapter.title, f"page {page.number}"]))
    notes = "\n".join(filter(None, [passage.sentence, place, credit]))
    draft = ItemDraft(word, meaning, entry.reading if entry else "", notes=notes)
    with learner_lock(book.owner_id):
        track = track_for(book=book, now=now)
        if Course(track, now).deck is None:  # Saving a word does not ask for a whole course.
            set_words_per_day(track=track, count=0, now=now)
        doubt_word(track=track, word=word, now=now)
        if card := add_own_word(
            course=Course(track, now), draft=draft, meanings_in=book.meanings_in
        ):
            where = {"first": passage.first, "last": passage.last}
            SavedWord.objects.get_or_create(item=card.item, page=page, defaults=where)
    return word


def know_the_rest(*, page: Page, now: datetime) -> list[str]:
    """Marks the page's new words known, and returns their keys for `forget_known`."""
    book = page.book
    with learner_lock(book.owner_id):
        lemmas = new_lemmas_on(page, marks_on(page, now))
        keys = list({entry_key(lemma, book.language) for lemma in lemmas})
        rows = (
            AssumedWord(owner=book.owner, language=book.language, key=k, reason=SAID) for k in keys
        )
        AssumedWord.objects.bulk_create(rows, ignore_conflicts=True)
    return keys


def forget_known(*, book: Book, keys: Collection[str]) -> None:
    with learner_lock(book.owner_id):
        assumed_words(book.owner, book.language).filter(reason=SAID, key__in=keys).delete()


def start_lesson(*, chapter: Chapter, now: datetime) -> Draft:
    """Raises `UnreadableError` if it is too long for one, or `NoRoomError`."""
    text = ""
    for page in chapter.pages.order_by("number").values_list("text", flat=True):
        # A page that ends inside a paragraph keeps the space after its last sentence.
        text += page if page.endswith(" ") else f"{page}\n\n"
    if chapter.book.has_times:
        lines = text.split("\n\n")
        text = "".join(line + ("\n\n" if ends_sentence(line) else " ") for line in lines)
    LESSON.check_text(text)
    name = ": ".join(filter(None, [chapter.book.title, chapter.title]))[:MAX_DECK_NAME_LENGTH]
    return start_draft(
        owner=chapter.book.owner, now=now, kind=Draft.Kind.TEXT, given=text, name=name
    )
