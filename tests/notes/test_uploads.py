from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.core.files import locks
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from apps.content.media import free_media
from apps.content.models import Attachment, Media
from apps.content.tasks import clear_uploads
from apps.jobs.models import StoredFile
from apps.notes.uploads import files, views
from apps.portability.account.exporting.rows import owned
from apps.portability.account.tables import table_of
from tests.notes.test_pictures import SIDEWAYS_HEIC, saved, sideways

WAV = b"RIFF\0\0\0\0WAVEfmt "


@pytest.fixture
def upload(learner_client):
    def post(kind, data):
        file = SimpleUploadedFile("any.txt", data)
        return learner_client.post(reverse(f"notes:{kind}"), {"file": file}).json()

    return post


def test_an_iphones_photo_can_be_seen_before_its_note_is_saved(upload, learner_client):
    reply = upload("picture", SIDEWAYS_HEIC.read_bytes())
    digest = Media.objects.get().digest
    assert reply == {"name": f"{digest.hex}.jpg"}
    response = learner_client.get(reverse("content:media", args=[digest]))
    assert response["Content-Type"] == "image/jpeg"
    assert Image.open(BytesIO(response.getvalue())).size == (64, 128)


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        (WAV, "wav"),
        (b"ID3\4", "mp3"),
        (b"\xff\xfb\x90", "mp3"),
        (b"\xff\xf1\x50", "aac"),
        (b"\0\0\0\x1cftypM4A ", "m4a"),
        (b"OggS", "ogg"),
        (b"fLaC", "flac"),
    ],
)
def test_a_sound_is_known_by_its_contents(upload, start, ending):
    assert upload("sound", start)["name"] == f"{Media.objects.get().digest.hex}.{ending}"


@pytest.mark.parametrize(
    ("kind", "make", "problem"),
    [
        ("picture", lambda: b"<svg></svg>", "That is not a picture that Mnemo can read."),
        ("picture", lambda: sideways("JPEG")[:-100], "That picture is damaged"),
        ("picture", lambda: SIDEWAYS_HEIC.read_bytes()[:300], "That picture is damaged"),
        ("picture", lambda: bytes(25_000_001), "That file is over 25 MB."),
        ("sound", lambda: WAV + bytes(25_000_000), "That file is over 25 MB."),
        ("sound", lambda: sideways("JPEG"), "That is not a sound that Mnemo can play."),
        ("sound", lambda: b"", "That is not a sound that Mnemo can play."),
    ],
)
def test_a_refusal_says_why_and_stores_nothing(upload, kind, make, problem):
    assert upload(kind, make())["problem"].startswith(problem)
    assert Media.objects.count() == 0


def test_a_picture_that_needs_too_much_memory_is_refused(upload):
    """A progressive JPEG is held whole, however small it is to become."""
    data = saved(Image.new("L", (10_000, 10_000)), "JPEG", progressive=True)
    assert "too large to open" in upload("picture", data)["problem"]


def test_pictures_are_opened_one_at_a_time(upload, settings, monkeypatch):
    monkeypatch.setattr(files, "MAX_SECONDS_TO_WAIT", 0)
    with (settings.DATA_DIR / "pictures.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        assert "busy" in upload("picture", sideways("PNG"))["problem"]


def test_a_learner_can_add_only_so_many_files_an_hour(upload, learner, now):
    for _ in range(599):
        views.UPLOADS.allows(learner.pk, now)
    assert "name" in upload("sound", WAV)
    assert upload("sound", WAV) == {"problem": "You can add 600 files an hour. Try again later."}


def test_a_file_that_no_note_gets_is_deleted_30_days_after_it_was_last_added(upload, learner, now):
    def left_after(days):
        with time_machine.travel(now + timedelta(days=days)):
            clear_uploads()
        return sorted(Media.objects.values_list("content_type", flat=True))

    for data in (WAV + bytes(100_000), b"OggS", b"fLaC"):
        upload("sound", data)
    item = learner.items.create(front="a", back="b", fingerprint=0)
    Attachment.objects.create(item=item, media=Media.objects.get(content_type="audio/flac"))
    with time_machine.travel(now + timedelta(days=5)):
        upload("sound", b"OggS")
    assert left_after(29) == ["audio/flac", "audio/ogg", "audio/wav"]
    assert left_after(31) == ["audio/flac", "audio/ogg"]
    assert left_after(36) == ["audio/flac"]
    assert StoredFile.objects.count() == 0


def test_a_drafts_file_outlasts_other_notes_and_is_in_no_account_file(upload, learner):
    upload("sound", WAV)
    free_media([Media.objects.get().pk])
    assert (Media.objects.count(), owned(table_of(Media), learner).count()) == (1, 0)
