"""An import adds everything or nothing. The web server does a small one, the worker a large one."""

from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from apps.accounts.locking import MAX_HOLD_SILENCE, wait_for_holds
from apps.accounts.models import Learner
from apps.content.models import Deck, Item, Media
from apps.memory.models import ReviewEvent
from tests.faults.site import drain_queue, let_pass
from tests.portability.anki.in_anki import PNG, Anki

BEFORE_COMMIT = 'UPDATE "portability_upload" SET "outcome"'
LARGE = 150_000
NOTHING = {"decks": 0, "items": 0, "reviews": 0, "media": 0}


def word_list(folder, padding):
    rows = [f"Wort {number},word {number}{'.' * (padding // 100)}\n" for number in range(100)]
    return "words.csv", "".join(rows).encode(), NOTHING | {"decks": 1, "items": 100}


def anki_package(folder, padding):
    anki = Anki(folder / "anki")
    anki.col.media.write_data("dog.png", PNG + Random(0).randbytes(padding))
    anki.add("Hund", '<img src="dog.png">', deck="German")
    anki.add("Katze", "cat", deck="German")
    anki.studied(anki.cards()[0], [(1_700_000_000_000, 3), (1_700_500_000_000, 3)], due_in=3)
    data = anki.export().read_bytes()
    anki.col.close()
    return "German.apkg", data, {"decks": 1, "items": 2, "reviews": 2, "media": 1}


def library():
    return {
        "decks": Deck.objects.count(),
        "items": Item.objects.count(),
        "reviews": ReviewEvent.objects.filter(kind="review", card__bin_entry=None).count(),
        "media": Media.objects.filter(attachments__item__in=Item.objects.all()).count(),
    }


def library_after_a_kill():
    """On a slow machine even a small import commits in turns, which are then undone."""
    Learner.objects.update(held_at=F("held_at") - MAX_HOLD_SILENCE)
    wait_for_holds()
    return library()


@pytest.fixture(params=[word_list, anki_package])
def start_import(request, site, learner_client, tmp_path):
    """Presses Import, and returns the import's page and all that the file holds.

    Whoever does the work is caught with everything written and the last commit to come.
    """

    def start(padding):
        name, data, contents = request.param(tmp_path, padding)
        path = learner_client.post("/import/", {"file": SimpleUploadedFile(name, data)}).url
        form = learner_client.get(path).context["form"]
        site.start()
        site.trap.set(BEFORE_COMMIT)
        site.send_meanwhile(path, {each.name: each.value() or "" for each in form} | {"start": ""})
        return path, contents

    return start


def test_the_web_server_is_killed_in_mid_import(site, start_import):
    path, contents = start_import(padding=0)

    site.kill_caught()

    assert library_after_a_kill() == NOTHING
    let_pass(seconds=30)
    site.wait_for("Imported into", path)
    assert library() == contents


def test_the_worker_is_killed_in_mid_import_and_the_job_comes_round_again(site, start_import):
    path, contents = start_import(padding=LARGE)

    site.kill_caught()

    assert library_after_a_kill() == NOTHING
    let_pass(seconds=30)
    site.wait_for("Imported into", path)
    drain_queue()
    assert library() == contents


def test_an_import_outlives_the_web_server_and_is_not_done_twice(site, start_import):
    _, contents = start_import(padding=LARGE)
    site.trap.caught()

    site.kill("web")

    site.trap.release()
    drain_queue()
    assert library() == contents
