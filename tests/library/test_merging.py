import random

import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.library.merging.operations import merge_items
from apps.memory.models import Card
from apps.memory.operations.manual import reset_cards, suspend_cards
from apps.memory.operations.restoring import restore
from apps.memory.operations.reviews import amend_review
from apps.memory.schedulers import SCHEDULERS, Rating
from apps.memory.statistics import daily_totals
from apps.memory.verification import all_differences
from apps.practice.models import Attempt
from tests.device import Device
from tests.factories import card_of, days, empty_the_bin, make_deck, review, standing_reviews
from tests.library.test_replacing import said, write

MERGE = "/library/merge/"


def merge(client, kept, *others):
    fields = {"keep": kept.uuid, "merge": [item.uuid for item in (kept, *others)]}
    return said(client.post(MERGE, fields, follow=True))


def answers(learner, now):
    day = learner.study_day(now)
    return sum(each.answers for each in daily_totals(learner, range(day - 99, day + 1)).values())


@pytest.fixture
def pair(learner):
    kept = ItemDraft("Hund", "dog", accepted=("a dog",), tags=("A1", "pet"), notes="masculine")
    other = ItemDraft("hund", "hound", "hʊnt", ("canine",), "plural: Hunde", ("Pet", "animal"))
    make_deck(learner, [kept])
    make_deck(learner, [ItemDraft("Affe", "ape"), other, ItemDraft("Zebra", "zebra")], "Zoo")
    return card_of(learner, "Hund"), card_of(learner, "hund")


def test_the_kept_item_gains_all_that_the_other_had(learner_client, learner, pair, now):
    kept, other = pair
    review(kept, Rating.GOOD, now - days(9))
    review(other, Rating.GOOD, now - days(6))
    review(kept, Rating.GOOD, now - days(2))
    [shown] = learner_client.get(MERGE).context["sets"]
    assert [(item.back, item.answers) for item in shown] == [("dog", 2), ("hound", 1)]

    assert merge(learner_client, kept.item, other.item) == "Merged 1 duplicate into “Hund”."

    card = card_of(learner, "Hund")
    item = card.item
    assert (card.box, card.reviews, answers(learner, now)) == (4, 3, 3)
    assert (item.back, item.accepted) == ("dog", ["a dog", "canine", "hound"])
    assert (item.tags, item.reading) == ("A1 pet animal", "hʊnt")
    assert item.notes == "masculine\nplural: Hunde"
    zoo = learner.decks.get(name="Zoo").entries.order_by("position")
    assert [entry.item.front for entry in zoo] == ["Affe", "Hund", "Zebra"]
    assert (
        "Merged with a duplicate"
        in learner_client.get(reverse("library:item", args=[item.uuid])).text
    )

    restore(entry=learner.bin_entries.get(), now=now)
    assert (card_of(learner, "hund").status, answers(learner, now)) == ("new", 3)
    assert list(all_differences()) == []


@pytest.mark.parametrize("scheduler", SCHEDULERS)
def test_any_two_logs_fold_as_one_would(learner, now, scheduler):
    luck = random.Random(scheduler)
    make_deck(learner, {"kept": "a", "whole": "a"}, scheduler=scheduler)
    make_deck(learner, {"other": "a"}, "Other", scheduler=luck.choice(list(SCHEDULERS)))
    kept, other, whole = (card_of(learner, front) for front in ("kept", "other", "whole"))
    for ago in luck.sample(range(1, 60), 10):
        rating, is_undone = luck.choice(list(Rating)), luck.random() < 0.3
        for card in (luck.choice([kept, other]), whole):
            sequence = review(card, rating, now - days(ago)).sequence
            if is_undone:
                amend_review(
                    learner=learner, card_id=card.pk, sequence=sequence, rating=None, now=now
                )
    total = answers(learner, now)

    merge_items(kept=kept.item, others=[other.item], now=now)
    empty_the_bin(learner)

    assert standing_reviews(kept) == standing_reviews(whole)
    assert (kept.reviews, kept.misses, kept.last_day) == (
        whole.reviews,
        whole.misses,
        whole.last_day,
    )
    if scheduler not in ("fsrs", "adaptive"):  # Their intervals have each card's own fuzz.
        assert kept.state == whole.state
    assert answers(learner, now) == total
    assert list(all_differences()) == []


def test_resetting_or_suspending_one_copy_does_not_undo_the_other(
    learner_client, learner, pair, now
):
    kept, other = pair
    review(kept, Rating.GOOD, now - days(9))
    review(other, Rating.GOOD, now - days(7))
    reset_cards(learner=learner, cards=Card.objects.filter(pk=other.pk), now=now - days(1))
    suspend_cards(learner=learner, cards=Card.objects.filter(pk=other.pk), now=now)
    merge(learner_client, kept.item, other.item)
    kept.refresh_from_db()
    assert (kept.status, kept.box) == ("active", 3)
    assert (
        "Reset (undone)" in learner_client.get(reverse("library:item", args=[kept.item.uuid])).text
    )
    assert list(all_differences()) == []


def test_what_a_device_sends_later_reaches_the_kept_card(learner_client, learner, now):
    deck = make_deck(learner, {"hund": "dog"}, ask_by="typed")
    make_deck(learner, {"Hund": "dog", "HUND": "dog"}, "Other")
    other, kept, last = (card_of(learner, front) for front in ("hund", "Hund", "HUND"))
    review(kept, Rating.GOOD, now - days(5))
    learner_client.post(reverse("leitner:practise", args=[deck.uuid]))
    device = Device(learner.sessions.get())
    [question] = device.questions()
    url = reverse("practice:answer_ticket")
    learner_client.post(url, device.fields(question, answer="zzz"))
    waiting = device.fields(question, answer="dog")

    merge(learner_client, kept.item, other.item)
    merge(learner_client, last.item, kept.item)
    empty_the_bin(learner)
    learner_client.post(reverse("practice:undo", args=[Attempt.objects.get().uuid]))
    assert learner_client.post(url, waiting).status_code == 200
    learner_client.post(reverse("library:card_flag", args=[other.uuid]), {"flag": 2})

    assert [rating for _, rating in standing_reviews(last)] == [Rating.GOOD, Rating.GOOD]
    assert last.flag == 2
    assert list(all_differences()) == []


def test_an_item_that_is_the_other_way_round_gives_its_history_to_the_reverse(
    learner_client, learner, now
):
    make_deck(learner, {"Hund": "dog", "dog": "Hund"})
    other = review(card_of(learner, "dog"), Rating.GOOD, now)
    merge(learner_client, card_of(learner, "Hund").item, other.item)
    assert dict(learner.cards.values_list("variant", "reviews")) == {"forward": 0, "reverse": 1}
    assert Item.objects.get().accepted == []


def test_gaps_are_paired_by_what_they_hide_and_none_is_lost(learner_client, learner, now):
    deck = make_deck(learner, {})
    both = write(learner_client, deck, "{{c1::Paris}} is in {{c2::France}}")
    one = write(learner_client, deck, "Paris lies in {{c1::France}}")
    review(both.cards.earliest("id"), Rating.GOOD, now)
    review(one.cards.get(), Rating.AGAIN, now)

    assert "that the card to keep lacks" in merge(learner_client, one, both)
    assert Item.objects.count() == 2
    merge(learner_client, both, one)
    assert list(learner.cards.order_by("id").values_list("reviews", "misses")) == [(1, 0), (1, 1)]


def test_merging_all_takes_only_those_that_say_the_same(learner_client, learner, now):
    words = [("Hund", "dog"), ("hund", "Dog"), ("Bank", "bank"), ("Bank", "bench")]
    make_deck(learner, [ItemDraft(*each) for each in (*words, ("Ei", "egg"), ("EI", "egg"))])
    review(card_of(learner, "hund"), Rating.GOOD, now)
    page = learner_client.get(MERGE)
    assert (len(page.context["sets"]), page.context["alike"]) == (3, 2)
    done = learner_client.post(MERGE, {"alike": ""}, follow=True)
    assert said(done) == "Merged 2 duplicates into 2 cards."
    assert [item.front for item in Item.objects.order_by("id")] == ["hund", "Bank", "Bank", "Ei"]


def test_ticked_items_can_be_merged_whatever_they_say(learner_client, learner, other_learner):
    make_deck(learner, {"der Hund": "dog", "Hund": "dog"})
    first, second = Item.objects.order_by("id")
    ticked = {"action": "merge", "ticked": [first.uuid, second.uuid]}
    assert learner_client.post("/library/items/", ticked, follow=True).context["sets"] == [
        [first, second]
    ]
    theirs = make_deck(other_learner).items.first()
    assert merge(learner_client, first, theirs) == "Tick at least one other card to merge into it."
    merge(learner_client, first, second)
    assert Item.objects.get(owner=learner).accepted_fronts == ["Hund"]
    assert "merged or deleted meanwhile" in merge(learner_client, second, first)
