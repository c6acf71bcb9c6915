"""A large file reaches the Import page in parts, as its script sends them."""

import pytest

from apps.jobs.files import open_file
from apps.jobs.models import StoredFile
from apps.portability.models import Upload
from apps.portability.operations import PART_BYTES
from tests.factories import make_deck

LIST = b"".join(b"Hund %d,%b\n" % (number, b"dog " * 250) for number in range(4500))
SIZE = len(LIST)


def announce(client, size=SIZE, query=""):
    return client.post(f"/import/announce/{query}", {"name": "Dogs.csv", "size": size})


def send(client, upload, number, data=LIST, **changes):
    start = number * PART_BYTES
    query = {"start": start, "size": len(data)} | changes
    part = data[start : start + PART_BYTES]
    reply = client.post(upload["parts"], part, "application/octet-stream", query_params=query)
    return reply.status_code


@pytest.fixture
def upload(learner_client):
    return announce(learner_client).json()


def test_parts_that_are_sent_again_make_the_same_file(learner_client, learner):
    deck = make_deck(learner)
    upload = announce(learner_client, query=f"?deck={deck.uuid}").json()
    assert {send(learner_client, upload, number) for number in (0, 0, 1, 0, 2, 2)} == {204}
    assert open_file(StoredFile.objects.get()).read() == LIST
    assert learner_client.get(upload["preview"]).context["form"]["deck"].value() == deck.uuid


@pytest.mark.parametrize(
    ("number", "changes"),
    [(1, {}), (0, {"start": 1}), (0, {"size": 9}), (0, {"size": 2**40}), (0, {"start": "x"})],
)
def test_a_part_out_of_place_is_refused(learner_client, upload, number, changes):
    assert send(learner_client, upload, number, **changes) == 400
    assert not StoredFile.objects.get().pieces.exists()


def test_a_file_past_the_limit_is_refused_before_any_of_it_is_sent(learner_client):
    assert "over 500 MB" in announce(learner_client, 500 * 2**20 + 1).json()["problem"]
    assert not Upload.objects.exists()
    assert announce(learner_client, 500 * 2**20).status_code == 200


def test_half_a_file_is_not_previewed(learner_client, upload):
    send(learner_client, upload, 0)
    page = learner_client.post(upload["preview"], {"start": ""}, follow=True)
    assert "Only a part of the file arrived" in page.text
    assert not StoredFile.objects.exists()


def test_an_unusable_file_is_refused_and_not_kept(learner_client):
    cut_off = b"PK\x03\x04collection.anki2"
    upload = announce(learner_client, len(cut_off)).json()
    send(learner_client, upload, 0, cut_off)
    assert "damaged or incomplete" in learner_client.get(upload["preview"], follow=True).text
    assert not StoredFile.objects.exists()


def test_unfinished_files_count_among_the_five_that_wait(learner_client):
    for _ in range(7):
        announce(learner_client)
    assert StoredFile.objects.count() == 5
