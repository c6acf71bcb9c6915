from dataclasses import replace
from uuid import UUID

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.accounts.operations import forget_learner
from apps.classes.copies.merging import compare, marks_of
from apps.classes.copies.operations import copy_shared
from apps.content.drafts import ItemDraft
from apps.content.models import Deck
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.cards import create_cards
from apps.memory.operations.items import add_items
from apps.memory.operations.restoring import restore
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.memory.statistics import tallies_of
from apps.notes.models import Note
from tests.classes.world import copy_for
from tests.factories import card_of, delete, make_deck, numbered_words, review
from tests.worker import run_jobs

FACE = {"prompt": "[…] Hund", "answer": "der", "prompt_html": "<b>[…]</b>", "answer_html": "der"}


@pytest.fixture
def original(other_learner, now):
    return make_deck(other_learner)


@pytest.fixture
def deck(learner, original):
    return copy_for(learner, original).deck


@pytest.fixture
def update(learner_client, deck, time_machine):
    """Takes the updates as a learner does, and returns the items that the page listed."""
    url = reverse("classes:updates", args=[deck.uuid])

    def update(**fields):
        page = learner_client.get(url).context
        assert learner_client.post(url, {"version": page["version"], **fields}).status_code == 302
        return {each.heading: [item.front for item in each.examples] for each in page["groups"]}

    return update


def words(deck):
    return list(deck.entries.order_by("position").values_list("item__front", "item__back"))


def edit(deck, word, **fields):
    item = deck.items.get(front=word)
    for name, value in fields.items():
        setattr(item, name, value)
    item.save()


def add_cloze(deck, now):
    draft = ItemDraft("[…] Hund", "der", origin="anki:x", faces={"c1": FACE, "c2": FACE})
    (pk,) = add_items(deck=deck, drafts=[draft], now=now).item_ids
    item, owner = deck.items.get(pk=pk), deck.owner
    item.cards.all().delete()
    create_cards(policy=policy_of(deck), wanted=[(pk, "c1"), (pk, "c2")], review_deck=deck)
    file = owner.media.create(digest=UUID(int=1), content_type="image/png", size=3, data=b"png")
    item.attachments.create(media=file, name="dog.png")
    kind = owner.note_types.create(checksum=1, definition={"name": "Cloze"})
    Note.objects.create(item=item, note_type=kind, fields="x", modified=1, checksum=1)


def test_a_copy_has_the_words_and_settings_but_none_of_the_progress(learner, other_learner, now):
    original = make_deck(other_learner, asks="both", scheduler="fsrs", paused=True)
    review(card_of(other_learner, "Hund"), Rating.GOOD, now)
    deck = copy_for(learner, original).deck
    assert words(deck) == [("Hund", "dog"), ("Katze", "cat"), ("Apfel", "apple")]
    assert (deck.front_language, policy_of(deck).scheduler_name) == ("de", "fsrs")
    assert learner.cards.new().filter(review_deck=deck).count() == 6
    assert learner.events.count() == 0


def test_a_word_already_known_keeps_its_one_history(learner, original, now):
    make_deck(learner, {"Hund": "dog"})
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    deck = copy_for(learner, original).deck
    assert (deck.name, learner.items.count()) == ("German (copy)", 3)
    assert deck.items.get(front="Hund").cards.get().reviews == 1


def test_the_queries_of_copying_do_not_grow_with_each_word(
    learner, other_learner, django_assert_max_num_queries
):
    original = make_deck(other_learner, numbered_words(500))
    with django_assert_max_num_queries(65):
        copy_for(learner, original)


def test_an_update_adds_changes_and_removes_and_keeps_progress(original, deck, update, now):
    review(card_of(deck.owner, "Hund"), Rating.GOOD, now)
    edit(original, "Hund", front="der Hund")
    delete(original.items.filter(front="Katze"))
    add_items(deck=original, drafts=[ItemDraft("Maus", "mouse")], now=now)

    assert update() == {"Added": ["Maus"], "Changed": ["der Hund"], "Removed": ["Katze"]}
    assert words(deck) == [("der Hund", "dog"), ("Apfel", "apple"), ("Maus", "mouse")]
    assert card_of(deck.owner, "der Hund").reviews == 1
    assert card_of(deck.owner, "Maus").review_deck == deck
    assert "der hund" in deck.items.get(front="der Hund").search_text
    assert update() == {}


def test_the_learners_edits_additions_and_deletions_stand(original, deck, update, now):
    edit(deck, "Hund", back="hound")
    edit(deck, "Katze", notes="mine")
    delete(deck.items.filter(front="Apfel"))
    add_items(deck=deck, drafts=[ItemDraft("Igel", "hedgehog")], now=now)
    edit(original, "Hund", back="a dog")
    edit(original, "Apfel", back="an apple")
    delete(original.items.filter(front="Katze"))

    assert update() == {"Kept as you edited them": ["Hund", "Katze"]}
    assert words(deck) == [("Hund", "hound"), ("Katze", "cat"), ("Igel", "hedgehog")]
    assert update() == {}


def test_a_tag_or_accepted_answer_does_not_hold_back_a_correction(original, deck, update):
    edit(deck, "Hund", tags="hard", accepted=["hound"])
    edit(original, "Hund", back="the dog")
    update()
    item = deck.items.get(front="Hund")
    assert (item.back, item.tags, item.accepted) == ("the dog", "hard", ["hound"])


def test_removed_words_can_be_kept(original, deck, update):
    delete(original.items.all())
    update(keep_removed="on")
    assert (deck.items.count(), update()) == (3, {})


def test_a_word_deleted_and_typed_in_again_keeps_its_progress(original, deck, update, now):
    review(card_of(deck.owner, "Hund"), Rating.GOOD, now)
    delete(original.items.filter(front="Hund"))
    add_items(deck=original, drafts=[ItemDraft("Hund", "dog")], now=now)
    update()
    assert card_of(deck.owner, "Hund").reviews == 1


def test_changes_made_since_the_page_was_shown_are_not_taken(original, deck, learner_client):
    url = reverse("classes:updates", args=[deck.uuid])
    version = learner_client.get(url).context["version"]
    delete(original.items.all())
    assert "just changed again" in learner_client.post(url, {"version": version}).text
    assert deck.items.count() == 3


def test_a_deleted_original_leaves_the_copy_whole(original, deck, learner_client, now):
    delete_deck(deck=original, now=now)
    page = learner_client.post(reverse("classes:updates", args=[deck.uuid]))
    assert "The original is deleted" in page.text
    assert deck.items.count() == 3


def test_faces_and_media_outlive_the_forgotten_owner(learner, original, now):
    add_cloze(original, now)
    deck = copy_for(learner, original).deck
    forget_learner(learner=original.owner, now=now)
    run_jobs()

    item = deck.items.get(origin="anki:x")
    assert list(Deck.objects.all()) == [deck]
    assert item.faces == {"c1": FACE, "c2": FACE}
    assert sorted(item.cards.values_list("variant", flat=True)) == ["c1", "c2"]
    assert bytes(item.attachments.get(name="dog.png").media.data) == b"png"
    assert item.note.note_type.owner == learner


@pytest.fixture
def gap(original, deck, update, now):
    """The copy's card, once answered, of a gap that the original has just lost."""
    add_cloze(original, now)
    update()
    card = review(card_of(deck.owner, "[…] Hund", "c2"), Rating.GOOD, now)
    edit(original, "[…] Hund", faces={"c1": FACE})
    return card


def gaps_of(deck):
    item = deck.items.get(origin="anki:x")
    return sorted(item.faces), sorted(item.cards.values_list("variant", "reviews"))


def test_a_gap_that_the_original_lost_goes_to_the_bin_and_can_be_restored(gap, deck, update, now):
    update()
    assert gaps_of(deck) == (["c1"], [("c1", 0)])
    assert (deck.owner.media.count(), tallies_of(deck.owner).count()) == (1, 0)
    restore(entry=deck.owner.bin_entries.get(), now=now)
    assert gaps_of(deck) == (["c1", "c2"], [("c1", 0), ("c2", 1)])
    assert card_of(deck.owner, "[…] Hund", "c2").review_deck == deck


def test_a_lost_gap_stays_with_the_removed_items(gap, deck, update):
    update(keep_removed="on")
    assert gaps_of(deck) == (["c1", "c2"], [("c1", 0), ("c2", 1)])
    assert not deck.owner.bin_entries.exists()


def test_a_gap_that_returns_has_its_history(gap, original, deck, update):
    update()
    edit(original, "[…] Hund", faces={"c1": FACE, "c2": FACE})
    update()
    assert gaps_of(deck) == (["c1", "c2"], [("c1", 0), ("c2", 1)])
    assert not deck.owner.bin_entries.exists()


letters = st.sampled_from("ab")
decks = st.dictionaries(st.integers(0, 4), st.builds(ItemDraft, letters, letters, notes=letters))


@given(before=decks, after=decks)
def test_an_untouched_copy_becomes_the_original(before, after):
    changes = compare(after, before, {key: marks_of(each) for key, each in before.items()})
    result = before | changes.added | changes.changed
    assert {key: result[key] for key in result.keys() - changes.removed.keys()} == after


@given(before=decks, after=decks)
def test_an_edit_is_never_lost(before, after):
    mine = {key: replace(each, back="mine") for key, each in before.items()}
    changes = compare(after, mine, {key: marks_of(each) for key, each in before.items()})
    assert changes.removed == {}
    assert {each.back for each in changes.changed.values()} <= {"mine"}


def test_copy_is_told_apart_from_a_namesake_in_any_script(learner, other_learner, now):
    make_deck(learner, name="ÜBUNG")
    share = make_deck(other_learner, name="Übung").shares.create()
    assert copy_shared(share=share, learner=learner, now=now).deck.name == "Übung (copy)"
