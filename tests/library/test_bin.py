"""The bin as a learner meets it."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from apps.api.models import Token
from apps.content.models import Deck
from apps.drills.models import JournalEntry
from apps.drills.operations import start_test, write_note
from apps.leitner.intake import Intake
from apps.leitner.workload import Workload
from apps.memory.operations.binning import delete_deck
from apps.memory.operations.decks import save_deck
from apps.memory.operations.items import move_items
from apps.memory.operations.restoring import restore
from apps.memory.verification import all_differences
from apps.reader.shelving import delete_book
from apps.tracks.operations.binning import delete_track
from apps.tracks.operations.tracks import star_track
from tests.classes.world import publish
from tests.factories import delete, empty_the_bin, make_deck, numbered_words
from tests.jobs.tasks import Count
from tests.portability.account import files
from tests.routes import routes
from tests.sessions import answer, play, start_review
from tests.tracks.factories import make_track
from tests.world import populate

BIN = reverse("library:bin")


def text_of(page):
    return " ".join(strip_tags(page.text).split())


def press(client, page, address):
    """Submits the page's first form whose address ends so."""
    action = re.search(rf'action="([^"]*/{address}/)"', page.text)[1]
    following = re.search(r'name="next" value="([^"]*)"', page.text)
    return client.post(action, {"next": following[1]} if following else {}, follow=True)


@pytest.fixture
def deck(learner, now):
    return make_deck(learner)


def test_undo_takes_a_deck_back_and_a_second_tap_says_so(learner_client, deck):
    page = learner_client.post(reverse("library:delete_deck", args=[deck.uuid]), follow=True)
    assert "Moved German to the bin. Undo" in text_of(page)
    assert "German Deck with 3 cards · 2 Mar 2026, 12:00" in text_of(learner_client.get(BIN))
    undone = press(learner_client, page, "restore")
    assert (undone.request["PATH_INFO"], deck.items.count()) == ("/library/", 3)
    assert "Restored “German”." in undone.text
    assert "restored already" in press(learner_client, page, "restore").text


def test_undo_leads_nowhere_but_to_this_site(learner_client, deck, now):
    address = reverse("library:restore", args=[delete_deck(deck=deck, now=now).uuid])
    assert learner_client.post(address, {"next": "//example.org/"}).url == BIN


def test_the_bin_names_its_items_and_is_emptied(learner_client, learner, deck):
    make_deck(learner, {"Hund": "dog"}, name="Pets")
    chosen = {"action": "remove", "everything": "on"}
    learner_client.post(reverse("library:deck", args=[deck.uuid]), chosen)
    page = learner_client.get(BIN)
    assert "Hund · Katze · Apfel 3 cards (1 still in other decks) from German" in text_of(page)
    assert "The bin is empty." in press(learner_client, page, "empty").text
    assert [item.front for item in learner.items.all()] == ["Hund"]


def test_the_bins_queries_do_not_grow_with_it(
    learner_client, learner, now, django_assert_num_queries
):
    make_deck(learner, numbered_words(20))
    for item in list(learner.items.all()):
        delete(learner.items.filter(pk=item.pk))
    with django_assert_num_queries(10):
        learner_client.get(BIN)


def test_a_link_is_closed_while_its_deck_is_in_the_bin(client, deck, now):
    link = publish(deck).get_absolute_url()
    entry = delete_deck(deck=deck, now=now)
    assert client.get(link).status_code == 404
    restore(entry=entry, now=now)
    assert client.get(link).status_code == 200


def test_nothing_in_the_bin_is_on_any_other_page(learner_client, learner, now):
    populate(learner)
    learner.owned_teams.update(name="Team")
    learner.lesson_drafts.filter(lesson=None).delete()
    learner.conversation.exchanges.all().delete()
    learner.jobs.of(Count).delete()
    learner.saved_searches.all().delete()
    Token.objects.all().delete()
    for track in learner.tracks.all():
        delete_track(track=track, now=now)
    for deck in learner.decks.all():
        delete_deck(deck=deck, now=now)
    for book in learner.books.all():
        delete_book(book=book, now=now)
    pages = [reverse(name) for name, converters in routes() if not converters]
    pages.append(reverse("classes:team", args=[learner.owned_teams.get(is_class=False).uuid]))
    for address in set(pages) - {BIN}:
        page = learner_client.get(address, {"q": "secret"})
        assert page.streaming or "SECRET" not in page.text, address
    assert list(all_differences()) == []
    empty_the_bin(learner)
    assert (Deck.with_bin.count(), learner.sources.count(), list(all_differences())) == (0, 0, [])


def pause(deck, now):
    deck.paused = True
    save_deck(deck=deck)


def delete_the_learnt(deck, now):
    delete(deck.items.filter(cards__reviews__gt=0))


def move_the_learnt(deck, now):
    target = make_deck(deck.owner, {}, name="Other", new_per_day=5)
    move_items(items=deck.items.filter(cards__reviews__gt=0), source=deck, target=target, now=now)


@pytest.mark.parametrize(
    "change",
    [pause, delete_the_learnt, move_the_learnt, lambda deck, now: delete_deck(deck=deck, now=now)],
)
def test_what_was_done_today_stays_done(learner, now, change):
    deck = make_deck(learner, numbered_words(30))
    play(start_review(learner))
    make_deck(learner, numbered_words(30, "Satz"), name="Sentences")
    change(deck, now)
    workload = Workload(learner, now)
    assert (workload.done, Intake(workload).count) == (10, 0)


@pytest.fixture
def track(learner, now):
    """With one sentence in its journal, and a note on that."""
    track = make_track(learner, ["present"], ["food"], language="de")
    answer(start_test(track=track, prompts=1, now=now), {"give_up": True})
    write_note(entry=track.journal.get(), note="Mind the ending")
    return track


def test_the_journal_outlives_every_card_that_it_names(learner_client, learner, track, now):
    learner.cards.update(bin_entry=delete(learner.items.filter(kind="word")))
    empty_the_bin(learner)
    page = learner_client.get(reverse("drills:journal", args=[track.uuid]))
    assert "Mind the ending" in page.text


def test_a_track_comes_back_with_its_journal_and_its_areas(learner_client, learner, track, now):
    star_track(track=track, starred=True)
    words = learner.items.count()
    page = learner_client.post(reverse("tracks:delete", args=[track.uuid]), follow=True)
    assert (learner.decks.count(), JournalEntry.objects.count()) == (0, 1)
    other = make_track(learner, language="fr")
    star_track(track=other, starred=True)
    press(learner_client, page, "restore")
    assert (track.areas.count(), learner.items.count()) == (1, words)
    assert (track.journal.get().note, learner.tracks.get(starred=True)) == (
        "Mind the ending",
        other,
    )


def test_an_area_brings_back_its_track(learner, track, now):
    area = delete_deck(deck=track.areas.get().deck, now=now)
    delete_track(track=track, now=now)
    assert restore(entry=area, now=now) == [f"“{track}” was in the bin too, and is back with it."]
    assert learner.tracks.get().areas.count() == 1


def test_the_bin_travels_in_the_account_file(learner, other_learner, deck, now):
    play(start_review(learner))
    make_deck(learner, {"Hund": "dog"}, name="Pets")
    delete(learner.items.filter(front="Hund"))
    delete_deck(deck=deck, now=now)
    files.restore(other_learner, files.export(learner))
    assert not other_learner.items.exists()
    for entry in other_learner.bin_entries.order_by("-id"):
        restore(entry=entry, now=now)
    assert list(other_learner.cards.values_list("reviews", flat=True)) == [1, 1, 1]
    assert (other_learner.decks.get(name="Pets").items.count(), list(all_differences())) == (1, [])


def test_an_account_file_is_not_restored_over_a_bin(learner, deck, now):
    data = files.export(learner)
    delete_deck(deck=deck, now=now)
    with pytest.raises(Exception, match="Empty the bin first"):
        files.restore(learner, data)
