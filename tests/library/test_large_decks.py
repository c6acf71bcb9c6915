"""Jobs on decks and the bin. Here any deck counts as large, and a batch is one item."""

from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.classes.copies.belongings import films_ahead
from apps.classes.models import Share
from apps.content.drafts import ItemDraft
from apps.content.media import NewMedia, save_media
from apps.content.models import BinEntry, Deck, Item
from apps.jobs.models import Job
from apps.jobs.operations import cancel_job
from apps.jobs.tasks import purge
from apps.memory.models import ReviewEvent
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.items import add_items
from apps.memory.operations.policies import set_deck_policy
from apps.memory.queries import cards_to_move
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.models import Exercise
from tests.classes.test_sharing_decks import add_cloze, edit, words
from tests.classes.world import copy_for, publish
from tests.factories import card_of, delete, make_deck, review
from tests.jobs.scripts import before_report, run_until_killed
from tests.memory.test_bin import library
from tests.sessions import play, start_review
from tests.worker import run_jobs

GERMAN = [("Hund", "dog"), ("Katze", "cat"), ("Apfel", "apple")]


@pytest.fixture(autouse=True)
def _everything_is_large(db, monkeypatch):
    for name in (
        "memory.replay.EVENTS_PER_BATCH",
        "memory.operations.binning.MAX_ITEMS_AT_ONCE",
        "memory.operations.restoring.MAX_ITEMS_AT_ONCE",
        "memory.operations.policies.MAX_CARDS_AT_ONCE",
        "memory.operations.emptying.MAX_ROWS_AT_ONCE",
        "memory.operations.emptying.ROWS_PER_BATCH",
        "practice.operations.emptying.EXERCISES_PER_BATCH",
        "classes.copies.parts.ITEMS_PER_PART",
        "classes.copies.parts.MAX_ITEMS_AT_ONCE",
    ):
        monkeypatch.setattr(f"apps.{name}", 1)
    yield
    assert list(all_differences()) == []


@pytest.fixture
def deck(learner, now):
    """It shares `Hund`, which has been studied, with a deck on another scheduler."""
    deck = make_deck(learner)
    review(card_of(learner, "Hund"), Rating.GOOD, now)
    make_deck(learner, {"Hund": "dog"}, name="Pets", scheduler="fsrs")
    return deck


@pytest.fixture
def post(learner_client):
    def post(name, row, **fields):
        return learner_client.post(reverse(name, args=[row.uuid]), fields, follow=True).text

    return post


@pytest.fixture
def job_page(learner_client):
    return lambda: learner_client.get(last_job().get_absolute_url(), follow=True).text


def last_job():
    return Job.objects.latest("id")


def cancel():
    cancel_job(job=last_job(), now=timezone.now())


def run_beside(report, action):
    with before_report(report, action):
        run_jobs()


@pytest.mark.parametrize("killed_at", [None, 1, 2, 3])
def test_a_deck_goes_as_one_removal_and_comes_back_whole(deck, post, job_page, killed_at):
    def finish():
        if killed_at:
            run_until_killed(killed_at)
            assert list(all_differences()) == []
        run_jobs()
        return job_page()

    before = library()
    assert "Deleting “German”" in post("library:delete_deck", deck)
    page = finish()
    entry = BinEntry.objects.get()
    assert ("Moved German to the bin." in page, "Undo" in page, entry.kind) == (True, True, "deck")
    assert card_of(deck.owner, "Hund").policy.scheduler_name == "fsrs"

    assert "Restoring “German”" in post("library:restore", entry)
    assert "Restored" in finish()
    assert (library(), BinEntry.objects.count()) == (before, 0)


def test_a_cancelled_deletion_says_what_is_where_and_can_be_undone(deck, post, job_page):
    before = library()
    post("library:delete_deck", deck)
    run_beside(2, cancel)
    assert "in your Library, with 2 cards. You can restore 1 card from the bin." in job_page()
    post("library:restore", BinEntry.objects.get())
    assert (library(), Job.objects.outstanding().count()) == (before, 0)


def test_deleting_again_finishes_a_cancelled_deletion(deck, post):
    post("library:delete_deck", deck)
    run_beside(3, cancel)
    post("library:delete_deck", deck)
    run_jobs()
    assert (BinEntry.objects.get().kind, Job.objects.get().status) == ("deck", "done")


def test_restoring_the_first_items_stops_the_deletion(deck, post):
    post("library:delete_deck", deck)
    run_beside(3, lambda: post("library:restore", BinEntry.objects.get()))
    assert (words(deck), BinEntry.objects.count()) == (GERMAN, 0)


def test_what_is_deleted_after_the_bin_was_emptied_can_be_restored(deck, post):
    post("library:delete_deck", deck)
    run_beside(3, lambda: post("library:empty_bin", BinEntry.objects.get()))
    post("library:restore", BinEntry.objects.get())
    assert words(deck) == [("Apfel", "apple")]


def test_a_cancelled_restore_keeps_the_rest_in_the_bin(deck, post, job_page, now):
    post("library:restore", delete_deck(deck=deck, now=now))
    run_beside(2, cancel)
    assert (words(deck), "The bin still has 2 cards of it." in job_page()) == (GERMAN[:1], True)
    post("jobs:retry", last_job())
    run_jobs()
    assert words(deck) == GERMAN


def test_the_bin_is_not_emptied_under_a_restore(deck, post, now):
    entry = delete_deck(deck=deck, now=now)
    post("library:restore", entry)
    assert "the bin was not emptied" in post("library:empty_bin", entry)
    run_jobs()
    assert words(deck) == GERMAN


def test_one_word_brings_its_large_deck_back_by_a_job(deck, post, job_page, now):
    entry = delete(deck.items.filter(front="Katze"))
    delete_deck(deck=deck, now=now)
    post("library:restore", entry)
    run_jobs()
    assert (words(deck), "“German” was in the bin too" in job_page()) == (GERMAN, True)


def test_a_deck_deleted_during_its_restore_stays_deleted(deck, post, job_page, now):
    post("library:restore", delete_deck(deck=deck, now=now))
    run_beside(2, lambda: delete_deck(deck=deck, now=now))
    assert "deleted while it was being restored" in job_page()
    assert not Deck.objects.filter(pk=deck.pk).exists()


def test_emptying_outlasts_a_kill_and_leaves_nothing_of_the_deck(learner, post, job_page, now):
    deck = make_deck(learner)
    play(start_review(learner))
    post("library:delete_deck", deck)
    run_jobs()
    page = post("library:empty_bin", BinEntry.objects.get())
    assert ("Emptying the bin" in page, "Cancel" in page) == (True, False)
    run_until_killed(2)
    run_jobs()
    assert "Nothing in the bin" in job_page()
    left = [rows.count() for rows in (Item.with_bin, ReviewEvent.objects, Exercise.objects)]
    assert (left, Job.objects.get().title) == ([0, 0, 0], "Emptying the bin")


def test_cancelled_rescheduling_is_remembered_until_it_is_finished(
    deck, post, job_page, learner_client, now, time_machine
):
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now)
    run_beside(2, cancel)
    assert "2 cards left on the old scheduler" in job_page()
    time_machine.shift(timedelta(days=40))
    purge()
    learner_client.force_login(deck.owner)
    assert list(all_differences()) == []
    post("jobs:retry", last_job())
    run_jobs()
    assert cards_to_move(deck).count() == 0


def test_another_change_of_scheduler_takes_over(deck, now):
    set_deck_policy(deck=deck, scheduler="fibonacci", now=now)
    run_beside(2, lambda: set_deck_policy(deck=deck, scheduler="leitner", now=now))
    assert (cards_to_move(deck).count(), Job.objects.outstanding().count()) == (0, 0)


def test_the_library_leads_back_to_work_until_it_is_dismissed(deck, post, learner_client):
    def listed():
        page = learner_client.get(reverse("library:index")).text
        return last_job().get_absolute_url() in page, "Dismiss" in page

    post("library:delete_deck", deck)
    assert listed() == (True, False)
    run_beside(2, cancel)
    assert listed() == (True, True)
    post("jobs:dismiss", last_job())
    assert listed() == (False, False)


@pytest.fixture
def original(other_learner, now):
    return make_deck(other_learner)


@pytest.fixture
def copy(learner, original):
    deck = copy_for(learner, original).deck
    run_jobs()
    return deck


@pytest.fixture
def update(learner_client, post):
    def update(deck, **fields):
        page = learner_client.get(reverse("classes:updates", args=[deck.uuid]))
        return post("classes:updates", deck, version=page.context["version"], **fields)

    return update


@pytest.mark.parametrize("killed_at", [1, 3])
def test_a_copy_outlasts_a_kill(learner, learner_client, original, job_page, now, killed_at):
    add_cloze(original, now)
    url = reverse("classes:copy", args=[publish(original).token])
    for _ in range(2):
        assert "Copying “German”" in learner_client.post(url, follow=True).text
    run_until_killed(killed_at)
    run_jobs()
    assert "German is in your Library" in job_page()
    assert words(learner.decks.get()) == words(original)
    assert (learner.cards.count(), learner.media.count()) == (5, 1)


def test_get_updates_finishes_a_cancelled_copy(learner, original, job_page, update):
    deck = copy_for(learner, original).deck
    run_beside(2, cancel)
    assert "Your copy has 1 card so far." in job_page()
    update(deck)
    run_jobs()
    assert (words(deck), Job.objects.outstanding().count()) == (GERMAN, 0)


def test_copying_ends_when_the_share_does(learner, original, job_page):
    deck = copy_for(learner, original).deck
    run_beside(3, lambda: Share.objects.all().delete())
    page = job_page()
    assert (words(deck), "no longer shared" in page, "Retry" in page) == (GERMAN[:2], True, False)


def test_a_few_items_with_large_files_are_copied_by_a_job(learner, original, monkeypatch, now):
    monkeypatch.setattr("apps.classes.copies.parts.MAX_ITEMS_AT_ONCE", 2000)
    add_cloze(original, now)
    original.owner.media.update(size=50_000_000)
    assert words(copy_for(learner, original).deck) == []
    assert last_job().title == "Copying “German”"


@pytest.mark.parametrize("killed_at", [2, 3, 4, 5, 6, 7])
def test_an_update_in_parts_ends_as_a_whole_one_would(
    learner, original, copy, update, job_page, now, killed_at
):
    add_items(deck=original, drafts=[ItemDraft("Kuh", "cow"), ItemDraft("Ei", "egg")], now=now)
    update(copy)
    run_jobs()
    review(card_of(learner, "Katze"), Rating.GOOD, now)
    delete(original.items.filter(front__in=["Katze", "Kuh", "Ei"]))
    edit(original, "Hund", back="hound")
    add_items(deck=original, drafts=[ItemDraft(*pair) for pair in GERMAN[:2]], now=now)

    assert "Updating “German”" in update(copy)
    run_until_killed(killed_at)
    run_jobs()

    assert "What left it is in the bin." in job_page()
    assert words(copy) == [("Hund", "hound"), *GERMAN[1:], ("Hund", "dog")]
    assert (card_of(learner, "Katze").reviews, learner.bin_entries.count()) == (1, 1)


def test_an_edit_made_during_an_update_stands(original, copy, update):
    original.items.update(back="theirs", tags="marked")  # No share has this tag.
    update(copy)
    run_beside(3, lambda: edit(copy, "Apfel", back="mine"))
    assert [back for _, back in words(copy)] == ["theirs", "theirs", "mine"]


@pytest.mark.parametrize(("report", "backs"), [(1, ["dog", "cat"]), (3, ["shown", "shown"])])
def test_an_update_takes_nothing_that_was_not_shown(
    original, copy, update, job_page, report, backs
):
    original.items.update(back="shown")
    update(copy)
    run_beside(report, lambda: edit(original, "Apfel", back="unseen"))
    assert [back for _, back in words(copy)] == [*backs, "apple"]
    assert "changed since you looked it over" in job_page()


def test_a_film_is_copied_ahead_of_its_item_and_freed_if_that_never_comes(learner, original):
    film = NewMedia(uuid4(), "video/mp4", 5_000_000, lambda: BytesIO(bytes(5_000_000)))
    save_media(owner_id=original.owner_id, files=[film])
    item = original.items.first()
    item.attachments.create(media=original.owner.media.get(), name="dog.mp4")
    copy = copy_for(learner, original)
    with films_ahead(original, copy, [item.uuid]):
        assert learner.media.get().size == 5_000_000
    assert not learner.stored_files.exists()
    run_jobs()
    assert learner.media.get(attachments__name="dog.mp4").file.pieces.count() == 10
