from datetime import timedelta

import pytest
from django.urls import reverse

from apps.drills.operations import flag_sentence, give_own_verdict
from apps.drills.sentences.built_in import Stock
from apps.drills.translations import translation_of
from apps.tracks.models import curated_bundles
from apps.tracks.queries import Pair
from tests.drills.scripts import rows, start
from tests.factories import card_of
from tests.sessions import answer, current
from tests.tracks.factories import make_track


@pytest.fixture
def track(learner, now):
    return make_track(learner, ["articles"], ["food"], language="de")


def play(session):
    asked = []
    while exercise := current(session):
        answer(session, {"answer": exercise.content["answer"]["text"]})
        asked.append(exercise.content["prompt"]["text"])
    return asked


def test_a_match_rates_the_factor_and_the_word_in_the_direction_asked(track, learner):
    attempt = answer(start(track), {"answer": "die suppe ist kalt"})
    assert rows(attempt) == [("Gender and articles", "correct"), ("die Suppe", "correct")]
    assert [card_of(learner, "die Suppe", way).reviews for way in ("forward", "reverse")] == [0, 1]


@pytest.mark.parametrize("typed", ["Die Suppe ist kalte.", "Suppe ist kalt."])
def test_a_fault_outside_the_word_is_charged_to_the_grammar(track, typed):
    attempt = answer(start(track), {"answer": typed})
    assert rows(attempt) == [("Gender and articles", "wrong"), ("die Suppe", "correct")]


def test_what_may_be_valid_is_left_to_the_learner(track, learner):
    attempt = answer(start(track), {"answer": "Kalt ist die Suppe."})
    assert rows(attempt) == [("Gender and articles", "ungraded"), ("die Suppe", "ungraded")]
    assert (learner.runs.count(), card_of(learner, "Gender and articles").reviews) == (0, 0)


def test_the_learner_can_call_every_row_correct_at_once(track, now):
    attempt = answer(start(track), {"answer": "Kalt ist die Suppe."})
    give_own_verdict(attempt=attempt, is_right=True, now=now)
    assert {(each.verdict, each.method) for each in attempt.standing_judgements} == {
        ("correct", "self")
    }


def test_giving_up_is_wrong(track):
    assert answer(start(track), {"give_up": "on"}).verdict == "wrong"


def test_every_sentence_comes_once_before_any_returns_the_other_way_round(track):
    session = start(track, prompts=100)
    asked = play(session)
    assert session.expected == len(set(asked)) == len(asked) == 18
    assert asked[:2] == ["The soup is cold.", "Der Kaffee ist heiß."]
    keys = [each.content["sentence_key"] for each in session.exercises.order_by("position")]
    assert len(set(keys[:9])) == len(set(keys[9:])) == 9


def test_the_next_session_opens_with_a_sentence_not_just_had(track):
    assert [play(start(track, prompts=1)) for _ in range(2)] == [
        ["The soup is cold."],
        ["The coffee is hot."],
    ]


def test_factors_take_turns(learner, now):
    session = start(make_track(learner, ["articles", "present"], language="de"), prompts=4)
    play(session)
    asked = [each.content["factor_key"] for each in session.exercises.order_by("position")]
    assert asked == ["articles", "present", "articles", "present"]


def test_with_no_grammar_ticked_only_words_are_judged(learner, now):
    session = start(make_track(learner, [], ["food"], language="de"), way="out")
    assert rows(answer(session, {"answer": "The soup is cold"})) == [("die Suppe", "correct")]


def test_an_area_with_no_sentences_is_neither_announced_nor_judged(learner, learner_client):
    track = make_track(learner, ["articles"], ["verbs"], language="de")
    page = learner_client.get(reverse("drills:start", args=[track.uuid])).text
    assert ("Gender and articles" in page, "Everyday verbs" in page) == (True, False)
    session = start(track)
    content = current(session).content
    assert content["area_name"] == ""
    attempt = answer(session, {"answer": content["answer"]["text"]})
    assert rows(attempt) == [("Gender and articles", "correct")]


def test_an_area_with_sentences_is_announced(track, learner_client):
    assert "Food and café" in learner_client.get(reverse("drills:start", args=[track.uuid])).text


def test_an_area_with_no_sentences_and_no_grammar_asks_for_grammar(learner, learner_client):
    track = make_track(learner, [], ["verbs"], language="de")
    assert "Choose grammar" in learner_client.get(reverse("drills:start", args=[track.uuid])).text


def test_a_flagged_sentence_is_never_asked_again(track, now):
    flag_sentence(exercise=current(start(track)), now=now)
    asked = play(start(track, way="into"))
    assert (len(asked), "The soup is cold." in asked) == (8, False)


def test_a_timed_session_counts_only_time_spent_answering(track, time_machine):
    session = start(track, minutes=5)
    answer(session, {"answer": "x", "latency_ms": 200_000})
    time_machine.shift(timedelta(hours=1))
    answer(session, {"answer": "x", "latency_ms": 99_000})
    answer(session, {"answer": "x", "latency_ms": 1_000})
    assert current(session) is None


@pytest.mark.parametrize("language", curated_bundles())
def test_every_sentence_of_a_bundle_matches_its_own_key(learner, now, language):
    stock = Stock(make_track(learner, language=language), now)
    for sentence in stock.track.bundle.sentences:
        for into_target in (True, False):
            translation = stock.translation(sentence, Pair(None, None), into_target)
            assert translation.question.is_matched_by(translation.key[-1].rstrip(".?!;。"))


def test_half_of_a_key_is_no_match(track, now):
    translation = translation_of(answer(start(track), {"answer": "x"}))
    translation.key = ["Ich komme; du gehst."]
    assert not translation.question.is_matched_by("Ich komme")
    assert translation.question.is_matched_by("ich komme; du gehst")
