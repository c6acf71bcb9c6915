"""Nothing that is about the owner reaches a reader, a copy or an update."""

import pytest
from django.urls import reverse

from apps.classes.privacy import shared_address
from apps.content.models import Item, Source
from apps.content.search import matching
from apps.remediation.operations.hooks import set_hooks
from tests.classes.world import copy_for
from tests.factories import make_deck
from tests.lessons.world import TERMS, make_lesson
from tests.portability.account.files import export
from tests.worker import run_jobs

SHARED = {
    *("kind", "front", "back", "reading", "accepted", "accepted_fronts", "choices", "rubric"),
    *("notes", "faces", "tags", "front_language", "back_language", "origin"),
}
OWNERS = {"id", "uuid", "owner", "bin_entry", "hooks", "run", "number", "created_at", "edited_at"}
DERIVED = {"fingerprint", "search_text", "indexed_text"}


def test_each_field_of_an_item_is_known_to_be_shared_or_not():
    fields = {field.name for field in Item._meta.concrete_fields}
    assert fields == SHARED | OWNERS | DERIVED, "Decide, and tell learners on the Share page."


@pytest.fixture(params=["deck", "lesson"])
def original(request, other_learner, now):
    if request.param == "deck":
        deck = make_deck(other_learner)
        deck.items.update(tags="nouns Leech marked")
    else:
        deck = make_lesson(other_learner, TERMS).deck
        Source.objects.update(name="PRIVATE.pdf", url="https://example.org/notes?key=PRIVATE")
    for item in deck.items.all():
        set_hooks(item=item, hooks="PRIVATE")
    return deck


def test_no_page_copy_or_update_carries_it(original, learner, learner_client):
    copy = copy_for(learner, original)
    seen = learner_client.get(original.shares.get().get_absolute_url()).text
    set_hooks(item=copy.deck.items.first(), hooks="My own")
    original.items.update(notes="Newly added", hooks="PRIVATE too")

    url = reverse("classes:updates", args=[copy.deck.uuid])
    page = learner_client.get(url)
    learner_client.post(url, {"version": page.context["version"]})
    run_jobs()

    seen += page.text + export(learner).decode()
    assert [word for word in ("PRIVATE", "Leech", "nouns marked") if word in seen] == []
    assert not learner.items.filter(matching("private")).exists()
    mine = learner.items.get(matching("my own"))
    assert (mine.notes, mine.hooks) == ("Newly added", "My own")


def test_a_new_hook_is_no_update_and_no_edit(original, learner, learner_client):
    copy = copy_for(learner, original)
    Item.objects.update(hooks="Another")
    assert (
        "up to date" in learner_client.get(reverse("classes:updates", args=[copy.deck.uuid])).text
    )


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://example.org/wiki/Leaf#key", "https://example.org/wiki/Leaf"),
        ("https://example.org/ana/notes?token=1", "https://example.org/"),
        ("https://ana:p@ss@example.org:8443/notes", "https://example.org:8443/"),
        ("https://[broken", ""),
        ("", ""),
    ],
)
def test_an_address_is_given_without_what_could_be_a_key(url, shown):
    assert shared_address(url) == shown
