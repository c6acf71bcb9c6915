from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from apps.jobs.models import StoredFile
from apps.material.files.fetching import Download
from apps.material.files.values import Material
from apps.memory.operations.restoring import restore
from apps.reader.models import Book, Page
from apps.reader.operations import save_word
from apps.reader.paging import chapters_from
from apps.reader.shelving import delete_book
from mnemo import ROOT
from tests.factories import empty_the_bin
from tests.material.books import GERMAN, SRT, epub
from tests.reader.factories import marks, passage, shelve
from tests.worker import run_jobs

READING = ROOT.parent / "shared/data/language/reading"


def add(client, name="reader:new", **fields):
    job_page = client.post(reverse(name), fields).url
    run_jobs()
    return client.get(job_page, follow=True)


def test_a_book_arrives_with_its_chapters_in_its_real_language(learner_client, learner):
    page = add(learner_client, file=SimpleUploadedFile("a.epub", epub()))
    book = learner.books.get()
    assert (book.title, book.language, book.word_count, book.page_count) == (
        "Der Hund",
        "de",
        54,
        3,
    )
    assert [each.title for each in book.chapters.all()] == ["Teil 1", "Teil 2", "Teil 3"]
    assert ("schläft" in page.text, StoredFile.objects.count()) == (True, 0)


def test_a_broken_book_leaves_nothing_and_says_why(learner_client, learner):
    page = add(learner_client, file=SimpleUploadedFile("a.epub", epub()[:-300]))
    assert ("is broken" in page.text, "Retry" in page.text) == (True, False)
    assert not learner.books.exists()


def test_it_takes_one_source_and_keeps_what_was_typed(learner_client):
    page = learner_client.post(reverse("reader:new"), {"text": "Hallo", "url": "example.com"})
    assert ("just one of them" in page.text, "Hallo" in page.text) == (True, True)


@pytest.mark.parametrize("fields", [{"text": "A title https://example.com/a"}, {"text": GERMAN[0]}])
def test_the_share_sheet_needs_no_token(learner, monkeypatch, fields):
    download = Download("", "text/plain", GERMAN[0].encode())
    monkeypatch.setattr("apps.material.files.reading.fetch", lambda url: download)
    phone = Client(enforce_csrf_checks=True, headers={"Sec-Fetch-Site": "none"})
    phone.force_login(learner)
    add(phone, "reader:shared", **fields)
    assert learner.books.get().pages.get().text == GERMAN[0]


@pytest.mark.parametrize("headers", [{"Sec-Fetch-Site": "cross-site"}, {}])
def test_another_site_cannot_use_it(learner_client, headers):
    reply = learner_client.post(reverse("reader:shared"), {"text": "Hallo"}, headers=headers)
    assert reply.status_code == 403


def test_the_place_is_kept_for_another_device(learner_client, learner):
    book = shelve(learner)
    learner_client.post(reverse("reader:place", args=[book.pages.get(number=2).uuid]))
    desktop = Client()
    desktop.force_login(learner)
    assert desktop.get(book.get_absolute_url()).context["page"].number == 2
    assert "Page 2 of 3" in desktop.get("/read/").text
    numbers = [desktop.get(book.url_of_page(n)).context["page"].number for n in (0, 9, "x", "²")]
    assert numbers == [1, 3, 2, 2]


def test_subtitles_keep_their_times(learner):
    page = shelve(learner, SRT.encode(), name="film.srt").pages.get()
    times = [tuple(each.shown) for each in page.layout.paragraphs]
    assert (page.book.title, times) == ("film", [(1000, 2500), (3000, 4000), (60_500, 62_000)])


def test_pages_hold_every_word_once_and_none_is_long():
    rng = Random(1)
    words = " ".join(GERMAN).split()
    for _ in range(10):
        lengths = [rng.choice([3, 40, 700]) for _ in range(6)]
        text = "\n\n".join(" ".join(rng.choices(words, k=length)) for length in lengths)
        [chapter] = chapters_from(Material(text), "de", lambda done: None)
        assert " ".join(page["text"] for page in chapter.pages).split() == text.split()
        assert max(len(page["stored_layout"]["words"]) for page in chapter.pages) < 500


def test_a_deleted_book_comes_back_and_its_cards_outlive_it(learner, learner_client, now):
    book = shelve(learner)
    save_word(passage=passage(book, "Hund"), meaning="dog", entry=None, now=now)
    entry = delete_book(book=book, now=now)
    assert learner_client.get(book.get_absolute_url()).status_code == 404
    restore(entry=entry, now=now)
    delete_book(book=learner.books.get(), now=now)
    empty_the_bin(learner)
    assert (Book.with_bin.count(), Page.objects.count()) == (0, 0)
    assert learner.items.get().notes == "Der Hund schläft im Garten.\nDer Hund, Teil 1, page 1"


def test_a_chapter_becomes_a_lesson(learner, learner_client):
    chapter = shelve(learner).chapters.all()[1]
    learner_client.post(reverse("reader:make_lesson", args=[chapter.uuid]))
    run_jobs()
    draft = learner.lesson_drafts.get()
    assert (draft.name, draft.text) == ("Der Hund: Teil 2", f"Teil 2\n\n{GERMAN[1]}")


@pytest.mark.skipif(not READING.is_dir(), reason="It needs the shared data.")
@pytest.mark.one_database
def test_in_a_real_book_names_are_not_marked(learner):
    book = shelve(learner, (READING / "die-verwandlung.epub").read_bytes())
    found = marks(book)
    assert [found[each] for each in ("Gregor", "Samsa", "Ungeziefer", "Zimmer")] == [
        *("known", "known", "new", "new")
    ]
    assert (found["Kafka"], "https" in found) == ("known", False)
