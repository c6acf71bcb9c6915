import random
from datetime import timedelta
from io import BytesIO

import pytest
from django.urls import reverse

from apps.jobs.files import open_file, store_file
from apps.jobs.models import Piece, StoredFile
from apps.jobs.models.files import PIECE_BYTES
from apps.jobs.tasks import purge

DATA = random.Random(1).randbytes(2 * PIECE_BYTES + 7)


@pytest.fixture
def file(learner, now):
    return store_file(
        owner_id=learner.pk, source=BytesIO(DATA), name="ü.bin", content_type="x/y", now=now
    )


def test_any_stretch_reads_as_it_was_stored(file):
    chance, reader = random.Random(2), open_file(file)
    for _ in range(30):
        start, length = chance.randrange(len(DATA) + 9), chance.randrange(len(DATA))
        reader.seek(start)
        assert reader.read(length) == DATA[start : start + length]


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("", 200, DATA),
        (f"bytes=5-{PIECE_BYTES + 5}", 206, DATA[5 : PIECE_BYTES + 6]),
        ("bytes=-9", 206, DATA[-9:]),
        (f"bytes={len(DATA)}-", 416, b""),
    ],
    ids=["whole", "across pieces", "the end", "past the end"],
)
def test_a_download_honours_ranges(file, learner_client, asked, status, part):
    url = reverse("jobs:download", args=[file.uuid])
    response = learner_client.get(url, headers={"Range": asked})
    assert (response.status_code, b"".join(response)) == (status, part)


def test_a_file_goes_after_a_day(file, now, time_machine):
    purge()
    assert Piece.objects.count() == 3
    time_machine.move_to(now + timedelta(hours=25))
    purge()
    assert (StoredFile.objects.count(), Piece.objects.count()) == (0, 0)
