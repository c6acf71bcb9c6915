"""A request just past each limit is refused by name, within a cap on time and memory."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from apps.accounts.models import Learner
from apps.accounts.sign_ups import SIGN_UPS
from apps.llm.models import GenerationRun
from apps.practice.models import Attempt
from tests.factories import make_deck
from tests.inputs.capped import MEGABYTE, capped, needs_a_child
from tests.sessions import current, start_review
from tests.worker import run_jobs

pytestmark = [*needs_a_child, pytest.mark.one_database]


def file_of(size, name="file.txt"):
    return SimpleUploadedFile(name, b"a" * size)


POSTS = {
    "can have 500,000 characters. Save": lambda: ("/import/", {"text": "a" * 500_001}),
    "longer than 1,000,000 characters": lambda: (
        "/lessons/new/",
        {"kind": "text", "text": "😀" * 1_000_001},
    ),
    "larger than 30 MB": lambda: (
        "/lessons/new/",
        {"kind": "file", "file": file_of(30_000_001, "a.pdf")},
    ),
    "larger than 25 MB": lambda: (
        "/lessons/new/",
        {"kind": "voice", "voice": file_of(25_000_001, "memo.mp3")},
    ),
    "That is over 5 MB": lambda: ("/chat/", {"follows": 0, "file": file_of(5 * MEGABYTE + 1)}),
    "can send 5 MB of text": lambda: ("/import/", {"text": "a" * 5_000_001}),
    "can send 1,000 fields": lambda: ("/import/", {"text": ["a"] * 1001}),
    "can send 100 files": lambda: ("/import/", {"file": [file_of(1) for _ in range(101)]}),
    "can have 200,000 rows": lambda: (
        "/import/",
        {"file": SimpleUploadedFile("list.csv", b"a,b\n" * 200_001)},
    ),
    "Row 5,001 has more than 100 columns": lambda: (
        "/import/",
        {"text": "a\tb\n" * 5000 + "a\t" * 101},
    ),
    "Only a PDF, EPUB or Word file may be larger than 5 MB": lambda: (
        "/lessons/new/",
        {"kind": "file", "file": file_of(5_000_001)},
    ),
    "more than 50,000 lines": lambda: ("/lessons/new/", {"kind": "text", "text": "a\r\n" * 50_001}),
}


@pytest.mark.parametrize("message", POSTS)
def test_text_or_a_file(learner_client, learner, settings, message):
    settings.MODEL_API_URL = "http://model.invalid"  # Lets a voice memo in. Nothing calls it.
    address, fields = POSTS[message]()
    assert message in capped(lambda: learner_client.post(address, fields, follow=True).text)
    assert [learner.uploads.count(), learner.lesson_drafts.count()] == [0, 0]


@pytest.mark.parametrize("line", ["term {0} - meaning {0}", "And line {0} goes on"])
def test_a_lesson_of_too_many_terms_or_lines_is_refused_before_its_options(learner_client, line):
    text = "\n".join(map(line.format, range(2001)))
    draft = learner_client.post("/lessons/new/", {"kind": "text", "text": text}).url
    run_jobs()
    assert "A lesson holds 2,000 lines or terms" in learner_client.get(draft).text


def test_a_line_end_that_a_browser_sends_as_two_characters_counts_as_one(learner_client):
    line = "a" * 49 + "\t" + "b" * 49 + "\r\n"
    assert learner_client.post("/import/", {"text": line * 5000}).status_code == 302
    lesson = {"kind": "text", "text": line * 10_000}
    assert learner_client.post("/lessons/new/", lesson).status_code == 302


def test_an_items_side(learner_client, learner):
    address = reverse("library:add", args=[make_deck(learner, {}).uuid])
    page = capped(lambda: learner_client.post(address, {"front": "a" * 10_001, "back": "b"}).text)
    assert "at most 10000 characters" in page
    assert not learner.items.exists()


def test_a_typed_answer(learner_client, learner):
    make_deck(learner, ask_by="typed")
    address = reverse("practice:answer", args=[current(start_review(learner)).uuid])
    page = capped(lambda: learner_client.post(address, {"answer": "a" * 2001}).text)
    assert "at most 2000 characters" in page
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(("excess", "status"), [(0, 403), (1, 413)])
def test_a_body_past_the_largest_upload_is_not_read(excess, status):
    def send():
        client, body = Client(enforce_csrf_checks=True), BytesIO(b"a" * 1000)
        client.get("/login/")  # With the cookie, the check for forgery reads the body.
        response = client.generic(
            "POST",
            "/login/",
            CONTENT_TYPE="multipart/form-data; boundary=x",
            CONTENT_LENGTH=str(500 * MEGABYTE + 5_000_000 + excess),
            **{"wsgi.input": body},
        )
        return response.status_code, body.tell(), "no upload over 500 MB" in response.text

    assert capped(send) == (status, 0 if excess else 1000, bool(excess))


def test_the_sign_up_after_three_hundred(client, now):
    for _ in range(300):
        assert SIGN_UPS.allows("127.0.0.1", now)
    password = "a long enough phrase"
    fields = {"email": "ana@example.com", "password1": password, "password2": password}
    assert "limit of 300 sign-ups an hour" in capped(lambda: client.post("/signup/", fields).text)
    assert not Learner.objects.exists()


def test_the_model_call_after_five_hundred(learner_client, learner, model, now):
    GenerationRun.objects.bulk_create(
        GenerationRun(owner=learner, status="succeeded", queued_at=now, started_at=now)
        for _ in range(500)
    )
    learner_client.post("/lessons/new/", {"kind": "voice", "voice": file_of(1, "memo.mp3")})
    capped(run_jobs)
    assert (learner.runs.latest("id").failure, model.requests) == ("daily_cap", [])
