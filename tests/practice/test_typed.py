import pytest
from django.urls import reverse

from apps.content.drafts import ItemDraft
from apps.practice.exercises.base import TryAgain
from apps.practice.models import Attempt, Verdict
from apps.practice.operations.judgements import overturn
from tests.factories import card_of, make_deck
from tests.sessions import answer, current, start_review

WORDS = {"house": "Haus", "to pray": "beten", "to offer": "bieten", "door": "Tür"}


def typing(learner, words=WORDS, **fields):
    languages = {"front_language": "en", "back_language": "de"}
    make_deck(learner, words, ask_by="typed", **languages | fields)
    return start_review(learner)


@pytest.mark.parametrize(
    ("typed", "strict", "verdict", "rating"),
    [
        ("TÜR", False, "correct", 3),
        ("Tur", False, "close", 2),
        ("Tur", True, "wrong", 1),
        ("", False, "wrong", 1),
    ],
)
def test_the_verdict_sets_the_rating(learner, now, typed, strict, verdict, rating):
    attempt = answer(typing(learner, {"door": "Tür"}, strict_accents=strict), {"answer": typed})
    assert (attempt.verdict, card_of(learner, "door").events.get().rating) == (verdict, rating)


@pytest.mark.parametrize(("typed", "verdict"), [("blue", "wrong"), ("red, blue", "correct")])
def test_a_card_with_two_gaps_needs_both(learner, now, typed, verdict):
    html = '<span class="gap">[...]</span> and <span class="gap">[...]</span>'
    face = {"prompt": "[...] and [...]", "answer": "Red, blue", "prompt_html": html}
    draft = ItemDraft("[...] and [...]", "x", faces={"forward": face | {"answer_html": "x"}})
    assert answer(typing(learner, [draft]), {"answer": typed}).verdict == verdict


def test_another_cards_answer_is_wrong_however_near_and_in_whichever_deck(learner, now):
    session = typing(learner, {"to pray": "beten"})
    make_deck(learner, {"bieten": "to offer"}, name="The other way round")
    judgement = answer(session, {"answer": "bieten"}).judgements.get()
    assert (judgement.verdict, judgement.reason) == ("wrong", "that is the answer to “to offer”")
    assert judgement.mistaken_for.front == "bieten"


def test_the_answer_of_a_card_with_the_same_prompt_costs_nothing(learner, now):
    session = typing(learner, [ItemDraft("to know", "kennen"), ItemDraft("to know", "wissen")])
    with pytest.raises(TryAgain, match="also right"):
        answer(session, {"answer": "wissen"})
    assert not Attempt.objects.exists()
    assert answer(session, {"answer": "kennen"}).verdict == "correct"


def test_the_reading_is_accepted_for_the_word_it_belongs_to(learner, now):
    words = [ItemDraft("学校", "school", reading="がっこう")]
    session = typing(learner, words, front_language="ja", back_language="en", asks="reverse")
    assert answer(session, {"answer": "がっこう"}).verdict == "correct"


def test_overturning_supersedes_the_judgement_and_replays_the_card(learner, now):
    attempt = answer(typing(learner), {"answer": "Gebäude"})
    boxes = [card_of(learner, "house").box]
    for verdict in (Verdict.CORRECT, Verdict.WRONG):
        overturn(judgement=attempt.standing_judgements.get(), verdict=verdict, now=now)
        boxes.append(card_of(learner, "house").box)
    assert boxes == [1, 2, 1]
    assert (attempt.judgements.count(), card_of(learner, "house").reviews) == (3, 1)


@pytest.mark.parametrize(("asks", "typed"), [("forward", "Gebäude"), ("reverse", "building")])
def test_an_answer_called_right_can_be_kept_for_its_direction(
    learner_client, learner, now, asks, typed
):
    attempt = answer(typing(learner, asks=asks), {"answer": typed})
    url = reverse("practice:overturn", args=[attempt.judgements.get().uuid])
    assert "from now on" in learner_client.post(url, {"verdict": "correct"}).text
    learner_client.post(reverse("practice:keep_answer", args=[attempt.standing_judgements[0].uuid]))
    item = learner.items.get(front="house")
    kept = {"forward": item.accepted, "reverse": item.accepted_fronts}
    assert kept == {"forward": [], "reverse": []} | {asks: [typed]}


def test_a_reload_keeps_the_verdict_on_screen(learner_client, learner, now):
    session = typing(learner)
    answer(session, {"answer": "Maus"})
    assert "I was right" in learner_client.get(session.get_absolute_url()).text


def test_an_answer_too_long_to_type_is_asked_as_a_flashcard(learner, now):
    assert current(typing(learner, {"Why?": "Darum. " * 50})).type == "flashcard"
