"""Texts joining the shelf, and leaving it."""

from datetime import datetime
from io import BytesIO
from typing import IO

from django.urls import reverse

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import BinEntry
from apps.jobs.files import store_file
from apps.jobs.models import Job
from apps.jobs.operations import start_job
from apps.jobs.work import Task
from apps.memory.operations.binning import to_bin

from .models import Book, Page

PASTED = "/pasted"
"""The name under which pasted text is stored. No upload's name has a slash."""
PAGES_DESTROYED_AT_ONCE = 500


class AddBook(Task):
    function = "apps.reader.tasks.add_book"
    resumes = True

    def next_page(self, job: Job) -> str:
        return reverse("reader:book", args=[job.result["book"]])


def start_adding(
    *,
    owner: Learner,
    now: datetime,
    title: str = "",
    language: str = "",
    url: str = "",
    text: str = "",
    file: IO[bytes] | None = None,
) -> Job:
    """Give one of `url`, `text` and `file`."""
    arguments: dict[str, object] = {"title": title, "language": language, "url": url}
    if not url:
        arguments["file_id"] = store_file(
            owner_id=owner.pk,
            source=file or BytesIO(text.encode(errors="replace")),
            name=str(file) if file else PASTED,
            content_type="application/octet-stream",
            now=now,
        ).pk
    return start_job(
        task=AddBook,
        owner_id=owner.pk,
        title="Putting a text on the shelf",
        arguments=arguments,
        is_large=True,
        now=now,
    )


def keep_place(*, page: Page, now: datetime) -> None:
    with learner_lock(page.book.owner_id):
        Book.objects.filter(pk=page.book_id).update(place=page.number, opened_at=now)


def delete_book(*, book: Book, now: datetime) -> BinEntry | None:
    """The words that were saved from it stay."""

    def take(entry: BinEntry) -> int:
        return Book.objects.filter(pk=book.pk).update(bin_entry=entry)

    return to_bin(book.owner, BinEntry.Kind.BOOK, book.title, now, take)


def on_restore(*, entry: BinEntry, item_ids: list[int], now: datetime) -> str:
    Book.with_bin.filter(bin_entry=entry).update(bin_entry=None)
    return ""


def on_destroy(*, entry: BinEntry) -> bool:
    pages = Page.objects.filter(book__bin_entry=entry)
    if ids := list(pages.values_list("pk", flat=True)[:PAGES_DESTROYED_AT_ONCE]):
        Page.objects.filter(pk__in=ids).only("pk").delete()
        return True
    Book.with_bin.filter(bin_entry=entry).delete()
    return False
