from unittest.mock import patch

import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.memory.models import ReviewEvent
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.practice.models import Attempt, Judgement, Session
from apps.practice.papers import operations
from tests.device import Device, labels
from tests.factories import card_of, days, delete, empty_the_bin, make_deck
from tests.practice.papers.sitting import BOTH, fields_for, hand_in, set_test, to

WORDS = {"Hund": "dog", "Katze": "cat", "Elefant": "elephant", "Apfel": "apple"}
ANSWERS = {"Hund": "dog", "Katze": "apple", "Elefant": "elephnat"}


def ratings():
    return dict(
        ReviewEvent.objects.filter(kind="review").values_list("card__item__front", "rating")
    )


@pytest.fixture
def paper(learner_client, learner, now):
    return set_test(learner_client, 4, these={"deck": make_deck(learner, WORDS).uuid})


def test_no_answer_reaches_the_device_until_it_is_handed_in(learner_client, learner, now):
    card = ItemDraft("犬", "zzdog", reading="zzinu", accepted=("zzhound",), notes="zznote")
    make_deck(learner, [card], front_language="ja")
    paper = set_test(learner_client)
    exercise = paper.exercises.get()
    pages = [
        learner_client.get(paper.get_absolute_url(), follow=True),
        learner_client.get(to("print_paper", paper)),
    ]
    assert [("犬" in page.text, "zzdog" in page.text) for page in pages] == [(True, False)] * 2
    assert not any(word in pages[0].text for word in ("zzinu", "zzhound", "zznote"))
    assert learner_client.post(to("keep_drafts", paper), {"1": "zzdog"}).content == b""
    others = [to("next", paper), to("finish", paper), to("batch", paper), to("answer", exercise)]
    assert {learner_client.post(each, {"answer": "x"}).status_code for each in others} == {404}
    assert not Attempt.objects.exists()


def test_handing_in_marks_scores_and_logs_it_once(learner_client, paper):
    page = hand_in(learner_client, paper, ANSWERS).text
    assert "25% · 1 of 4 right, 1 close" in page
    assert "1 left blank" in page
    assert "that is the answer to “Apfel”" in page
    assert "had been handed in already" in hand_in(learner_client, paper, WORDS).text
    late = learner_client.post(to("keep_drafts", paper), {"1": "dog"})
    assert "handed%20in%20already" in late["Mnemo-Reason"]
    assert ratings() == {"Hund": Rating.GOOD, "Katze": Rating.AGAIN, "Elefant": Rating.HARD}
    attempt = Attempt.objects.first()
    assert learner_client.post(to("undo", attempt)).status_code == 404
    assert list(all_differences()) == []


def test_options_are_marked_too(learner_client, learner, now):
    make_deck(learner, WORDS)
    paper = set_test(learner_client, 4, "choice")
    page = hand_in(learner_client, paper, {"Hund": "dog", "Katze": "dog", "Apfel": "apple"})
    assert "50% · 2 of 4 right" in page.text


def test_another_cards_word_for_the_same_thing_is_right(learner_client, learner, now):
    wissen = ItemDraft("know", "wissen")
    make_deck(learner, [wissen, ItemDraft("know", "kennen")])
    paper = set_test(learner_client, these={"ticked": Item.objects.get(back="wissen").uuid})
    assert "1 of 1 right" in hand_in(learner_client, paper, {"know": "kennen"}).text


def test_i_was_right_changes_the_score_the_log_and_the_misses(learner_client, learner, paper):
    assert "Study the 2 misses" in " ".join(hand_in(learner_client, paper, ANSWERS).text.split())
    judgement = Judgement.objects.get(card__item__front="Katze")
    for _ in range(2):
        reply = learner_client.post(to("overturn_on_paper", judgement), {"verdict": "correct"})
        assert "50% · 2 of 4 right, 1 close" in reply.text
    assert card_of(learner, "Katze").misses == 0
    start = reverse("leitner:start_these", query={"missed_in": paper.uuid})
    learner_client.post(start, {"extent": "everything"})
    assert labels(Device(Session.objects.latest("id")).questions()) == ["Apfel"]


def test_drafts_from_two_devices_are_handed_in_on_a_later_day(
    learner_client, learner, paper, now, time_machine
):
    for drafts in ({"Hund": "dgo", "Apfel": "pear"}, {"Hund": "dog", "Apfel": ""}):
        learner_client.post(to("keep_drafts", paper), fields_for(paper, drafts))
    assert 'value="dog"' in learner_client.get(to("paper", paper)).text
    time_machine.move_to(now + days(2), tick=False)
    stale_page = {f"{seen}{number}": "" for seen in ("", "seen-") for number in range(1, 5)}
    fields = stale_page | fields_for(paper, {"Katze": "cat"})
    assert "2 of 4 right" in learner_client.post(to("hand_in", paper), fields, follow=True).text
    assert set(ReviewEvent.objects.values_list("at", "signal")) == {(now + days(2), "got_it")}


def test_an_answer_that_is_too_long_is_refused_and_the_rest_are_kept(learner_client, paper):
    page = hand_in(learner_client, paper, {"Hund": "dog", "Katze": "x" * 2001}).text
    assert "It was not handed in. Question" in page
    assert 'value="dog"' in page


def test_deleted_cards_are_left_out_and_edited_ones_marked_as_asked(learner_client, learner, paper):
    delete(Item.objects.filter(front="Katze"))
    empty_the_bin(learner)
    delete(Item.objects.filter(front="Apfel"))
    Item.objects.filter(front="Hund").update(back="hound")
    assert "2 questions are left out" in learner_client.get(to("paper", paper)).text
    page = hand_in(learner_client, paper, WORDS).text
    assert "100% · 2 of 2 right" in page
    assert page.count("has been edited since") == 1


@pytest.mark.parametrize("how", ["unticked", "key opened", "printed"])
def test_a_test_may_move_no_card(learner_client, learner, now, how):
    make_deck(learner, WORDS)
    fields = {"unticked": {"moves_cards": ""}, "printed": {"print": "on"}}.get(how, {})
    paper = set_test(learner_client, 4, **fields)
    if how == "key opened":
        learner_client.post(to("print_paper", paper))
    assert ("elephant" in learner_client.get(to("print_paper", paper)).text) == (how != "unticked")
    assert "No card has moved" in hand_in(learner_client, paper, WORDS).text
    assert ratings() == {}


def test_a_short_test_says_why_and_an_empty_one_is_not_set(learner_client, learner, now):
    make_deck(learner, {"Hund": "dog", "Warum?": "because " * 50})
    page = learner_client.get(to("paper", set_test(learner_client, 5, BOTH))).text
    assert "You asked for 5 questions, and these cards made 1." in page
    new = reverse("practice:new_paper")
    refusal = learner_client.post(new, {"count": 5, "ways": "choice"}).text
    assert "These cards make no such question. 2 cards have an answer" in refusal
    assert "or equal to 100" in learner_client.post(new, {"count": 101, "ways": "typed"}).text
    assert Session.objects.count() == 1


def test_marking_that_was_cut_short_is_finished_on_opening(learner_client, paper, monkeypatch):
    monkeypatch.setattr(operations, "QUESTIONS_PER_TRANSACTION", 3)
    with patch.object(operations, "end_session", side_effect=KeyError), pytest.raises(KeyError):
        operations.hand_in(session=paper, drafts={}, now=paper.started_at)
    assert Session.objects.get().ended_at is None
    assert "0 of 4 right" in hand_in(learner_client, paper, WORDS).text
    assert Attempt.objects.count() == 4


def test_a_test_on_a_deleted_deck_says_so(learner_client, learner, paper):
    learner_client.post(reverse("library:delete_deck", args=[paper.deck.uuid]), follow=True)
    assert "German" not in learner_client.get(reverse("leitner:study_these")).text
    empty_the_bin(learner)
    page = hand_in(learner_client, paper, {}).text
    assert all(each in page for each in ("A deleted deck", "No question was left to mark"))
