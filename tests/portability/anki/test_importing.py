from functools import partial

import pytest
from django.core.management import CommandError
from django.utils import timezone

from apps.accounts.models import Learner
from apps.content.models import Item, Media
from apps.content.search import matching
from apps.memory.models import Card, ReviewEvent, Tally
from apps.memory.operations.manual import resume_cards
from apps.memory.operations.policies import set_deck_policy
from apps.memory.queries import policy_of
from apps.memory.schedulers import Rating
from apps.memory.sides import sides_of
from apps.memory.verification import all_differences, differences
from apps.portability.anki.reading import archive
from tests.factories import (
    card_of,
    days,
    delete,
    empty_the_bin,
    make_deck,
    review,
    standing_reviews,
)
from tests.portability.anki.in_anki import PNG
from tests.portability.importing import import_with


@pytest.mark.parametrize("legacy", [False, True])
def test_plain_notes_become_ordinary_items_in_their_sub_decks(anki, run_import, learner, legacy):
    anki.add("Hund", "dog &amp; hound", type="Basic (and reversed card)", deck="De::A1", tags=["n"])
    anki.add("Katze", "<div>cat</div><div>tom</div>", deck="De")
    assert run_import(anki.export(legacy=legacy))["decks"] == ["De", "De::A1"]
    assert sorted(Item.objects.values_list("front", "back", "tags", "faces")) == [
        ("Hund", "dog & hound", "n", {}),
        ("Katze", "cat\ntom", "", {}),
    ]
    assert sorted(Card.objects.values_list("item__front", "variant", "review_deck__name")) == [
        ("Hund", "forward", "De::A1"),
        ("Hund", "reverse", "De::A1"),
        ("Katze", "forward", "De"),
    ]


def test_due_dates_stand_and_the_decks_of_a_package_with_history_use_fsrs(
    anki, run_import, learner, today, ago
):
    [card] = anki.add("Hund", "dog", deck="Old").cards()
    anki.studied(card, [(ago(30), 1), (ago(29), 3), (ago(7), 4)], due_in=3)
    anki.add("Katze", "cat", deck="New")
    assert run_import(anki.export())["reviews"] == 3
    ours = card_of(learner, "Hund")
    assert (ours.due_day - today, ours.reviews, ours.misses, ours.interval) == (3, 3, 1, 10)
    assert list(Tally.objects.order_by("day").values_list("result", flat=True)) == [4, 1, 1]
    schedulers = {deck.name: policy_of(deck).scheduler_name for deck in learner.decks.all()}
    assert schedulers == {"Old": "fsrs", "New": "fsrs"}


def test_a_card_in_a_filtered_deck_goes_home_with_its_own_due_date(
    anki, run_import, learner, today, ago
):
    [card] = anki.add("Hund", "dog", deck="Home").cards()
    anki.studied(card, [(ago(5), 3)], due_in=5)
    filtered = anki.col.sched.get_or_create_filtered_deck(0)
    filtered.name, filtered.config.search_terms[0].search = "Cram", "deck:Home"
    anki.col.sched.add_or_update_filtered_deck(filtered)
    assert anki.cards()[0].odid
    assert run_import(anki.export())["decks"] == ["Home"]
    assert card_of(learner, "Hund").due_day == today + 5


def test_suspension_follows_anki_but_a_card_resumed_here_stays_resumed(anki, run_import, learner):
    ids = [anki.add(front, "x").cards()[0].id for front in ("a", "b")]
    anki.col.sched.suspend_cards(ids)
    run_import(anki.export())
    assert set(Card.objects.values_list("status", flat=True)) == {"suspended"}
    resume_cards(learner=learner, cards=Card.objects.filter(item__front="a"), now=timezone.now())
    anki.col.sched.unsuspend_cards(ids[1:])
    run_import(anki.export())
    assert set(Card.objects.values_list("status", flat=True)) == {"new"}


def test_an_updated_package_updates_in_place(anki, run_import, learner):
    note = anki.add("{{c1::Bern}} and {{c2::Rome}}", type="Cloze")
    run_import(anki.export())
    review(Card.objects.get(variant="cloze 1"), Rating.GOOD, timezone.now())
    anki.edit(note, "{{c1::Berne}} and Rome and {{c3::Oslo}}")
    report = run_import(anki.export())
    assert (report["items"], report["cards"], report["duplicates"]) == (0, 1, 1)
    cards = Card.objects.order_by("variant")
    assert [card.status for card in cards] == ["active", "suspended", "new"]
    assert sides_of(cards[0]).answer.text == "Berne"
    assert Item.objects.filter(matching("oslo")).count() == 1


def test_an_edit_made_here_survives_the_same_package(anki, run_import):
    anki.add("Hund", "dog")
    run_import(path := anki.export())
    Item.objects.update(back="hound")
    run_import(path)
    assert Item.objects.get().back == "hound"


def test_a_later_answer_here_stands_against_ankis_schedule(anki, run_import, learner, ago):
    [card] = anki.add("Hund", "dog").cards()
    anki.studied(card, [(ago(9), 3)], due_in=0)
    run_import(anki.export())
    review(card_of(learner, "Hund"), Rating.AGAIN, timezone.now())
    anki.studied(card, [(ago(2), 4)], due_in=40)
    assert run_import(anki.export())["reviews"] == 1
    assert card_of(learner, "Hund").interval < 10


def test_history_that_arrives_later_moves_an_unstudied_deck_to_fsrs(
    anki, run_import, learner, today, ago
):
    make_deck(learner, {"Maus": "mouse"}, name="Default")
    [card] = anki.add("Hund", "dog").cards()
    run_import(anki.export())
    anki.studied(card, [(ago(4), 3)], due_in=6)
    run_import(anki.export())
    assert card_of(learner, "Hund").due_day == today + 6
    assert set(Card.objects.values_list("policy__scheduler_name", flat=True)) == {"fsrs"}


def test_an_answer_given_while_the_package_is_read_is_kept(anki, run_import, learner, ago):
    [card] = anki.add("Hund", "dog").cards()
    anki.studied(card, [(ago(9), 3)], due_in=0)
    run_import(anki.export())
    anki.studied(card, [(ago(2), 4)], due_in=40)
    answer = partial(review, card_of(learner, "Hund"), Rating.AGAIN, timezone.now())
    assert import_with(learner, anki.export().read_bytes(), meanwhile=answer).reviews == 1
    card = card_of(learner, "Hund")
    assert [rating for _, rating in standing_reviews(card)] == [3, 4, 1]
    assert (card.interval < 10, list(differences(Card.objects.all()))) == (True, [])


def test_an_answer_from_before_the_import_that_arrives_after_it_moves_the_card(
    anki, run_import, learner, ago
):
    [card] = anki.add("Hund", "dog").cards()
    anki.studied(card, [(ago(9), 3)], due_in=40)
    run_import(anki.export())
    assert review(card_of(learner, "Hund"), Rating.AGAIN, timezone.now() - days(1)).interval < 10


def test_a_deck_given_another_scheduler_while_the_package_is_read_keeps_to_that(
    anki, run_import, learner, ago
):
    [first], [second] = (anki.add(word, "x").cards() for word in ("Hund", "Katze"))
    anki.studied(first, [(ago(9), 3)], due_in=0)
    run_import(anki.export())
    anki.studied(second, [(ago(2), 3)], due_in=9)
    anki.studied(anki.add("Maus", "x").cards()[0], [(ago(3), 3)], due_in=9)
    switch = partial(
        set_deck_policy, deck=learner.decks.get(), scheduler="leitner", now=timezone.now()
    )
    import_with(learner, anki.export().read_bytes(), meanwhile=switch)
    assert set(Card.objects.values_list("policy__scheduler_name", "reviews")) == {("leitner", 1)}
    assert list(all_differences()) == []


def test_a_forgotten_card_is_new_and_keeps_its_answers(anki, run_import, learner, ago):
    [card] = anki.add("Hund", "dog").cards()
    anki.studied(card, [(ago(9), 3)], due_in=0)
    anki.col.sched.schedule_cards_as_new([card.id])
    assert run_import(anki.export())["reviews"] == 1
    assert card_of(learner, "Hund").status == "new"


def test_new_cards_keep_ankis_order(anki, run_import):
    ids = [anki.add(front, "x").cards()[0].id for front in "abc"]
    anki.col.sched.reposition_new_cards(ids[:1], 9, 1, False, False)
    run_import(anki.export(), "--deck", "Letters")
    assert [card.item.front for card in Card.objects.order_by("id")] == ["b", "c", "a"]
    assert Card.objects.filter(review_deck__name="Letters").count() == 3


def test_a_file_is_kept_until_the_last_item_that_has_it_goes(anki, run_import):
    anki.col.media.write_data("a b.png", PNG)
    anki.add('one <img src="a b.png">', "x")
    anki.add('two <img src="a%20b.png">', "x")
    assert run_import(anki.export())["media"] == 1
    run_import(anki.export(media=False))
    left = []
    for word in ("one", "two"):
        delete(Item.objects.filter(front=word))
        left.append(Media.objects.count())
        empty_the_bin(Learner.objects.get())
        left.append(Media.objects.count())
    assert left == [1, 1, 1, 0]


def test_the_report_names_what_is_left_out_and_why(anki, run_import):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" onload="go()"/>'
    anki.col.media.write_data("live.svg", svg)
    anki.add('<img src="live.svg">', '<img src="https://example.com/a.png"> [sound:gone.mp3]')
    assert [tuple(row.values()) for row in run_import(anki.export())["skipped"]] == [
        (
            "“[blank]”, forward",
            "The card arrived suspended. "
            "Its question is only a picture or sound that is not in the package.",
        ),
        ("File “gone.mp3”", "It is not in the package."),
        ("File “https://example.com/a.png”", "Cards load nothing from the web."),
        ("File “live.svg”", "This drawing is broken, has a script or loads from elsewhere."),
    ]


def test_a_cut_off_package_changes_nothing(anki, run_import, learner):
    anki.add("Hund", "dog")
    path = anki.export()
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(CommandError, match="damaged or incomplete"):
        run_import(path)
    assert [rows.count() for rows in (learner.decks, Item.objects, ReviewEvent.objects)] == [
        0,
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("MAX_FILES", "over 0 files"),
        ("MAX_UNPACKED_MEGABYTES", "package unpacks to over 0 MB"),
        ("MAX_COLLECTION_MEGABYTES", "collection unpacks to over 0 MB"),
    ],
)
def test_a_package_past_a_limit_is_refused(anki, run_import, monkeypatch, limit, message):
    monkeypatch.setattr(archive, limit, 0)
    with pytest.raises(CommandError, match=message):
        run_import(anki.export())


def test_an_item_has_its_notes_id_and_dates(anki, run_import):
    anki.add("Hund", "dog")
    anki.col.db.execute("UPDATE notes SET id = 1600000000123, mod = 1700000000")
    anki.col.db.execute("UPDATE cards SET nid = 1600000000123")
    run_import(anki.export())
    item = Item.objects.get()
    assert (item.number, item.created_at.timestamp(), item.edited_at.timestamp()) == (
        1600000000123,
        1600000000.123,
        1700000000,
    )
