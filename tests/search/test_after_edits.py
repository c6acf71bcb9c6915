"""What a search finds follows every way of changing an item."""

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.search.queries import find_items
from tests.classes.world import copy_for
from tests.factories import days, make_deck
from tests.portability.account.files import export, restore


def finds(learner, *searches):
    return [search for search in searches if find_items(learner, search, timezone.now()).exists()]


@pytest.fixture
def note(anki, run_import, learner):
    """Imported a week ago, with a field that no card shows."""
    note = anki.add("Hund", "dog", "hidden", type="Basic (optional reversed card)")
    run_import(anki.export())
    learner.items.update(edited_at=timezone.now() - days(7))
    return note


@pytest.mark.parametrize(
    ("third", "found"),
    [("hidden", ["hidden"]), ("secret", ["secret", '"add reverse:secret"', "edited:1"])],
)
def test_a_field_that_no_card_shows(note, learner, learner_client, third, found):
    url = reverse("library:item", args=[learner.items.get().uuid])
    learner_client.post(url, {"field_0": "Hund", "field_1": "dog", "field_2": third})
    assert finds(learner, "hidden", "secret", '"add reverse:secret"', "edited:1") == found


def test_an_update_from_anki(note, anki, run_import, learner):
    anki.edit(note, "Hund", "hound")
    anki.col.db.execute("UPDATE notes SET mod = mod + 5")
    run_import(anki.export())
    assert finds(learner, "dog", "back:hound", "edited:1") == ["back:hound", "edited:1"]


def test_a_copy_of_a_deck_has_its_fields(note, learner, other_learner):
    copy_for(other_learner, learner.items.get().decks.get())
    assert finds(other_learner, "hidden", "back:dog") == ["hidden", "back:dog"]


def test_a_restored_account_has_its_fields_numbers_and_times(note, learner, other_learner):
    restore(other_learner, export(learner))
    searches = ("hidden", "back:dog", f"nid:{note.id}")
    assert finds(other_learner, *searches, "edited:1") == list(searches)


def test_a_note_written_here_has_ankis_names_too(learner, learner_client):
    url = reverse("library:add", args=[make_deck(learner, {}).uuid])
    learner_client.post(url, {"front": "{{c1::Bern}} is big", "back": "capital"})
    searches = ("note:cloze", "text:*bern*", '"back extra:capital"', "front:*big")
    assert finds(learner, *searches, "note:basic") == list(searches)
