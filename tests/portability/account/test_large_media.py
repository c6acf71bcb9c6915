"""A film leaves and comes back whole, and no export holds it in memory."""

import tracemalloc
from functools import partial
from io import BytesIO
from random import Random
from uuid import UUID
from zipfile import ZipFile

import pytest
from django.utils import timezone

from apps.content.media import NewMedia, open_media, save_media
from apps.portability.account.downloads import DOWNLOADS
from tests.factories import make_deck
from tests.portability.account.accounts import erase
from tests.portability.account.files import export, restore

FILM = Random(0).randbytes(12_000_001)


@pytest.fixture(autouse=True)
def film(learner):
    file = NewMedia(UUID(int=1), "video/mp4", len(FILM), partial(BytesIO, FILM))
    save_media(owner_id=learner.pk, files=[file])
    make_deck(learner).items.first().attachments.create(media=learner.media.get(), name="a.mp4")


def test_it_is_restored_in_pieces_and_erased(learner, other_learner):
    restore(other_learner, export(learner))
    erase(learner)
    media = other_learner.media.get()
    assert (media.file.pieces.count(), open_media(media).read() == FILM) == (23, True)
    assert not learner.stored_files.exists()


@pytest.mark.parametrize(
    ("kind", "entry"), [("json", ""), ("csv", f"media/{UUID(int=1)}.mp4"), ("apkg", "0")]
)
def test_an_export_takes_a_fraction_of_its_size(learner, tmp_path, kind, entry):
    with (tmp_path / "export").open("w+b") as file:
        tracemalloc.start()
        DOWNLOADS[kind].write(learner, file, timezone.now())
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert file.tell() > len(FILM) > 2 * peak
        assert not entry or ZipFile(file).read(entry) == FILM
