"""A note that a program added is like any other."""

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from django.core.management import call_command
from django.urls import reverse

from apps.memory.verification import all_differences
from tests.api.programs import Miner, as_data, note, sound


@pytest.fixture
def mined(miner, learner, monkeypatch):
    monkeypatch.setattr("apps.accounts.commands.migrate_if_needed", lambda: None)
    audio = {"filename": "maus.wav", "data": as_data(sound()), "fields": ["Back"]}
    twice = {"options": {"allowDuplicate": True}}
    notes = [
        note("Maus", "mouse", audio=audio),
        note("Hund", "dog", **twice),
        note("Kuh", "cow", model="Basic (and reversed card)"),
        note(model="Cloze", fields={"Text": "{{c1::Wien}} {{c2::Bern}}"}),
    ]
    return miner("addNotes", notes=notes)


def without_cards(infos):
    return [info | {"cards": len(info["cards"])} for info in infos]


def test_the_editor_saves_it_unchanged(miner, mined, learner, learner_client):
    before = miner("notesInfo", notes=mined)
    for item in learner.items.filter(number__in=mined):
        page = reverse("library:item", args=[item.uuid])
        fields = {
            each.name: each.value() or "" for each in learner_client.get(page).context["form"]
        }
        assert learner_client.post(page, fields | {"format": "html"}).status_code == 302
    assert (miner("notesInfo", notes=mined), list(all_differences())) == (before, [])


def test_it_moves_with_its_account(miner, mined, learner, other_learner, tmp_path):
    file = tmp_path / "account.json"
    call_command("export", user=learner.email, format="json", output=file)
    call_command("import", file, user=other_learner.email)
    moved = Miner(other_learner)("notesInfo", notes=mined)
    assert without_cards(moved) == without_cards(miner("notesInfo", notes=mined))
    assert other_learner.media.count() == 1


@pytest.mark.one_database
def test_anki_opens_it_with_its_cards_and_sound(mined, learner, tmp_path):
    file = tmp_path / "all.apkg"
    call_command("export", user=learner.email, format="apkg", output=file)
    anki = Collection(str(tmp_path / "collection.anki2"))
    anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(file)))
    counts = [len(anki.find_cards(word)) for word in ("Maus", "Hund", "Kuh", "Wien")]
    sounds = anki.get_card(anki.find_cards("Maus")[0]).answer_av_tags()
    assert (counts, [each.filename for each in sounds]) == ([1, 2, 2, 2], ["maus.wav"])
    assert anki.media.have("maus.wav")
    anki.close()
