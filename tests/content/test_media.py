"""Media of every size, from saving to deleting."""

from functools import partial
from io import BytesIO
from random import Random
from uuid import UUID

import pytest
from django.utils import timezone

from apps.accounts.locking import learner_lock, locked_learner_id
from apps.content.markup import media_address
from apps.content.media import NewMedia, copy_media, open_media, save_media
from apps.content.models import Media
from apps.jobs.models import Piece, StoredFile
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.emptying import empty_bin
from tests.factories import make_deck
from tests.worker import run_jobs

KB = 1024
SIZES = [1, 64 * KB, 64 * KB + 1, 9 * KB * KB, 512 * KB, 7, 512 * KB + 1]
CONTENTS = [Random(size).randbytes(size) for size in SIZES]
FILM = UUID(int=3)


def new_media(contents):
    return [
        NewMedia(UUID(int=number), "video/mp4", len(data), partial(BytesIO, data))
        for number, data in enumerate(contents)
    ]


def contents_of(learner):
    return [open_media(media).read() for media in learner.media.order_by("pk")]


@pytest.fixture
def saved(learner):
    assert save_media(owner_id=learner.pk, files=new_media(CONTENTS) * 2) == len(SIZES)


def test_files_read_back_in_order_and_only_large_ones_are_in_pieces(saved, learner):
    assert contents_of(learner) == CONTENTS
    assert list(StoredFile.objects.values_list("expires_at", flat=True)) == [None] * 4
    assert save_media(owner_id=learner.pk, files=new_media(CONTENTS)) == 0


def test_a_thousand_sounds_take_two_transactions(learner, django_assert_max_num_queries):
    reports = []
    with django_assert_max_num_queries(55):
        save_media(owner_id=learner.pk, files=new_media([b"mp3"] * 1000), progress=reports.append)
    assert (learner.media.count(), reports) == (1000, [0, 0.5])


def test_a_film_is_saved_a_piece_at_a_time_and_leaves_nothing_if_called_off(learner):
    def progress(done):
        assert locked_learner_id() is None
        if done > 0.95:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        save_media(owner_id=learner.pk, files=new_media([CONTENTS[3]]), progress=progress)
    run_jobs()
    assert (Media.objects.count(), StoredFile.objects.count()) == (0, 0)


def test_a_copy_outlasts_the_emptying_of_the_original(saved, learner, other_learner):
    deck = make_deck(learner)
    for media in learner.media.all():
        deck.items.first().attachments.create(media=media, name=str(media.digest))
    copy_media(owner_id=other_learner.pk, originals=learner.media.all())

    with learner_lock(learner.pk):
        delete_deck(deck=deck, now=timezone.now())
    empty_bin(learner=learner, up_to=learner.bin_entries.get(), now=timezone.now())
    run_jobs()

    assert not Piece.objects.filter(file__owner=learner).exists()
    assert (learner.media.count(), learner.stored_files.count()) == (0, 0)
    assert contents_of(other_learner) == CONTENTS


@pytest.mark.parametrize(
    ("asked", "status", "sent"),
    [
        ("", 200, slice(None)),
        ("bytes=524287-524288", 206, slice(524287, 524289)),
        ("bytes=5-9437183", 206, slice(5, None)),
        ("bytes=5-", 206, slice(5, 5 + 2048 * KB)),
        ("bytes=9437000-", 206, slice(9437000, None)),
    ],
)
def test_a_film_is_served_by_ranges(saved, learner_client, asked, status, sent):
    response = learner_client.get(media_address(FILM), headers={"Range": asked})
    assert (response.status_code, b"".join(response) == CONTENTS[3][sent]) == (status, True)
    assert int(response["Content-Length"]) == len(CONTENTS[3][sent])
