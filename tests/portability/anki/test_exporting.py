from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.operations.manual import suspend_cards
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import Rating
from tests.downloads import download
from tests.factories import card_of, make_deck, review
from tests.portability.anki.in_anki import PNG


def test_anki_finds_the_same_cards_due_dates_and_reviews(learner, export, anki, today):
    drafts = [ItemDraft("Hund", "dog <b>", notes="der", tags=("noun",)), ItemDraft("Ei", "egg")]
    make_deck(learner, drafts, name="De::A1", asks="both", scheduler="fsrs")
    make_deck(learner, {"chat": "cat"}, name="Fr")
    now, dog = timezone.now(), card_of(learner, "Hund")
    for days, rating in [(20, Rating.AGAIN), (19, Rating.GOOD), (2, Rating.EASY), (1, Rating.HARD)]:
        dog = review(dog, rating, now - timedelta(days=days))
    dog = amend_review(learner=learner, card_id=dog.pk, sequence=4, rating=None, now=now)
    cat = review(card_of(learner, "chat"), Rating.GOOD, now - timedelta(days=9))
    suspend_cards(learner=learner, cards=Card.objects.filter(item__front="Ei"), now=now)

    anki.take(export())

    cards = anki.cards()
    assert [(c.note()["Front"], c.ord, c.queue, anki.col.decks.name(c.did)) for c in cards] == [
        ("Hund", 0, 2, "De::A1"),
        ("Hund", 1, 0, "De::A1"),
        ("Ei", 0, -1, "De::A1"),
        ("Ei", 1, -1, "De::A1"),
        ("chat", 0, 2, "Fr"),
    ]
    assert [today + anki.due_in(cards[index]) for index in (0, 4)] == [dog.due_day, cat.due_day]
    assert anki.col.db.list("SELECT ease FROM revlog WHERE cid = ?", cards[0].id) == [1, 3, 4]
    assert cards[0].memory_state.stability == pytest.approx(dog.memory.stability, abs=0.001)
    assert "dog &lt;b&gt;<aside>der</aside>" in cards[0].answer()
    assert cards[0].note().tags == ["noun"]


def test_notes_go_back_as_they_came_with_their_media(anki, new_anki, run_import, export):
    anki.col.media.write_data("dot.png", PNG)
    note = anki.add("{{c1::Bern}} and {{c2::Rome::city}}", '<img src="dot.png">', type="Cloze")
    run_import(anki.export())
    (other := new_anki()).take(export("--deck=default"))
    first, second = other.cards()
    assert (first.note().guid, first.note().fields) == (note.guid, note.fields)
    assert "[city]" in second.question()
    assert (other.folder / "collection.media" / "dot.png").read_bytes() == PNG


def test_two_files_of_one_name_both_arrive(new_anki, run_import, export):
    for ending in (b"", b"other"):
        (source := new_anki()).col.media.write_data("dot.png", PNG + ending)
        source.add('<img src="dot.png">', "dot")
        run_import(source.export())
    (anki := new_anki()).take(export())
    names = [card.note()["Front"].split('"')[1] for card in anki.cards()]
    folder = anki.folder / "collection.media"
    assert [(folder / name).read_bytes() for name in names] == [PNG, PNG + b"other"]


def test_an_edited_item_leaves_with_its_edit(anki, new_anki, run_import, export):
    anki.add("Hund", "dog")
    run_import(anki.export())
    Item.objects.update(back="hound")
    (other := new_anki()).take(export())
    assert other.cards()[0].note()["Back"] == "hound"


def test_an_export_imported_again_adds_nothing(learner, export, run_import):
    make_deck(learner, asks="both")
    due = review(card_of(learner, "Hund"), Rating.GOOD, timezone.now()).due_day
    report = run_import(export())
    assert [report[key] for key in ("items", "cards", "reviews", "duplicates")] == [0, 0, 0, 3]
    assert card_of(learner, "Hund").due_day == due


def test_a_deck_downloads_for_anki(learner, learner_client, anki, tmp_path):
    make_deck(learner, {"chat": "cat"}, name="Not this one")
    deck = make_deck(learner, asks="reverse")
    url = reverse("portability:export_deck", args=[deck.uuid, "apkg"])
    assert url in learner_client.get(reverse("library:deck", args=[deck.uuid])).text
    (path := tmp_path / "german.apkg").write_bytes(b"".join(download(learner_client, url)))
    anki.take(path)
    assert [card.question().rpartition(">")[2] for card in anki.cards()] == ["dog", "cat", "apple"]


@pytest.mark.parametrize("name", ["anki21-all-types-fsrs.apkg", "anki2-odd-templates.apkg"])
def test_a_real_package_keeps_its_schedule_on_the_way_through(
    shared_data, name, run_import, export, anki, today
):
    report = run_import(shared_data / "decks" / name)
    anki.take(export())
    ours = Card.objects.exclude(due_day=None).values_list("due_day", flat=True)
    assert sorted(today + anki.due_in(each) for each in anki.cards() if each.type) == sorted(ours)
    assert anki.col.db.scalar("SELECT count() FROM revlog WHERE ease") == report["reviews"]
    assert len(anki.cards()) == report["cards"]
