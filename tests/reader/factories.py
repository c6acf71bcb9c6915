from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from apps.jobs.tasks import run_job
from apps.reader.marking import marks_on
from apps.reader.passages import Passage
from apps.reader.shelving import start_adding
from tests.material.books import epub


def shelve(learner, data=None, *, name="book.epub", **fields):
    if "text" not in fields:
        fields["file"] = SimpleUploadedFile(name, data or epub())
    job = start_adding(owner=learner, now=timezone.now(), **fields)
    run_job(job.pk)
    job.refresh_from_db()
    assert job.status == "done", job.reason + job.fault
    return learner.books.latest("id")


def forms_on(page):
    return [page.text[word.start : word.end] for word in page.layout.words]


def passage(book, form, *, page=1, words=1):
    page = book.pages.get(number=page)
    first = forms_on(page).index(form)
    return Passage(page, first, first + words - 1)


def marks(book, page=1):
    page = book.pages.get(number=page)
    return dict(zip(forms_on(page), marks_on(page, timezone.now()), strict=True))
