"""Putting a text on the shelf. For the worker only."""

from pathlib import PurePath
from textwrap import shorten

from django.utils import timezone

from apps.accounts.languages import NAMES
from apps.jobs.failures import JobError
from apps.jobs.files import discard_files, open_file
from apps.jobs.models import StoredFile
from apps.jobs.work import Work
from apps.material.files.fetching import UnavailableError
from apps.material.files.reading import read_file, read_text, read_url
from apps.material.files.values import BOOK, Material, UnreadableError
from apps.material.language import language_of
from apps.material.words import base_code

from .limits import MAX_TITLE_LENGTH
from .models import Book, Page
from .paging import ChapterDraft, chapters_from
from .shelving import PASTED

READING_SHARE = 0.2
OPENING_LENGTH = 60
SAMPLE_LENGTH = 20_000


def add_book(work: Work, title: str, language: str, url: str = "", file_id: int = 0) -> None:
    file = StoredFile.objects.filter(pk=file_id, owner=work.job.owner_id).first()
    if not (url or file):
        raise JobError("The file is no longer here. Add it again.")

    def report(done: float) -> None:
        work.progress("Finding the words", READING_SHARE + (1 - READING_SHARE) * done)

    try:
        material = _read(work, url, file)
        language = language or _language_of(material)
        chapters = chapters_from(material, language, report)
    except UnreadableError as error:
        raise JobError(str(error), can_retry=isinstance(error, UnavailableError)) from error
    name = PurePath(file.name).stem if file and file.name != PASTED else ""
    opening = shorten(material.text[: 4 * OPENING_LENGTH], OPENING_LENGTH, placeholder="")
    book = Book(
        owner_id=work.job.owner_id,
        title=(title or material.title or name or opening or material.text[:OPENING_LENGTH]),
        author=(material.author or "")[:MAX_TITLE_LENGTH],
        language=language,
        has_times=bool(material.cues),
        word_count=sum(each.word_count for each in chapters),
        page_count=sum(len(each.pages) for each in chapters),
        opened_at=timezone.now(),
    )
    book.title = book.title[:MAX_TITLE_LENGTH]
    with work.lock():
        _save(book, chapters)
        discard_files([file_id])
        work.finish({"book": str(book.uuid)})


def _read(work: Work, url: str, file: StoredFile | None) -> Material:
    def on_page(number: int, pages: int) -> None:
        work.progress("Reading it", READING_SHARE * number / pages)

    work.progress("Reading it", 0)
    if file is None:
        return read_url(url, on_page, BOOK)
    data = open_file(file).read()
    if file.name == PASTED:
        return read_text(data.decode(), BOOK)
    return read_file(data, file.name, on_page, BOOK)


def _language_of(material: Material) -> str:
    """By its middle, since a publisher's notice at the start may be in another language."""
    start = max((len(material.text) - SAMPLE_LENGTH) // 2, 0)
    declared = base_code(material.language)
    return language_of(material.text[start:], declared if declared in NAMES else "")


def _save(book: Book, chapters: list[ChapterDraft]) -> None:
    book.save()
    first = 1
    for draft in chapters:
        chapter = book.chapters.create(
            title=draft.title[:MAX_TITLE_LENGTH], first_page=first, lemmas=draft.lemmas
        )
        pages = (
            Page(book=book, chapter=chapter, number=number, **fields)
            for number, fields in enumerate(draft.pages, start=first)
        )
        Page.objects.bulk_create(pages, batch_size=100)
        first += len(draft.pages)
