from random import Random
from statistics import median

import pytest
from django.urls import reverse

from apps.tracks.gaps import gaps_in
from apps.tracks.knowledge import knowledge_of
from apps.tracks.placement.estimate import chance_known, last_rank_assumed, reach_of
from apps.tracks.placement.operations import answer_placement, start_placement
from apps.tracks.placement.questions import WORD_QUESTIONS, in_teaching_order, questions_of
from apps.tracks.queries import factor_needs
from apps.tracks.word_lists import word_list_of
from tests.tracks.factories import make_track


@pytest.fixture
def track(learner, now):
    return make_track(learner, language="es")


def take(track, now, *, words, factors):
    """As someone who knows the first so many of each."""
    word_list, known = word_list_of(track), in_teaching_order(track)[:factors]
    placement = start_placement(track=track, words=word_list, now=now)
    while (asked := questions_of(placement))[-1].is_right is None:
        question, answers = asked[-1], []
        if question.choices and question.rank <= words:
            answers = question.right
        for factor in (each for each in known if question.frame and each.key == question.key):
            sentence = next(each for each in factor.sentences if each.english == question.prompt)
            answers = gaps_in(sentence, "es").forms
        answer_placement(
            placement=placement, words=word_list, number=len(asked), answers=answers, now=now
        )
    return placement


@pytest.mark.parametrize("reach", [100, 800, 4000])
def test_the_estimate_finds_a_learners_reach(reach):
    rng, found = Random(reach), []
    for _ in range(15):
        samples = []
        for _ in range(WORD_QUESTIONS):
            rank = round(reach_of(samples, 10_000) * rng.uniform(0.7, 1.3))
            samples.append((rank, rng.random() < max(chance_known(rank, reach), 0.1)))
        found.append(last_rank_assumed(samples, 10_000))
    assert 0.6 * reach < median(found) < 0.9 * reach
    assert max(found) < 1.5 * reach


def test_a_beginner_is_let_go_early_with_nothing_assumed(track, now):
    placement = take(track, now, words=0, factors=0)
    assert (len(placement.questions), track.level) == (6, "beginner")
    assert not track.owner.assumed_words.exists()


def test_what_is_assumed_has_no_card_and_no_review(track, learner, now):
    placement = take(track, now, words=300, factors=12)
    counts = knowledge_of(learner, "es").counts
    assert 180 < counts["placed"] == counts["known"] < 300
    assert (learner.events.count(), learner.items.filter(kind="word").count()) == (0, 0)
    assert (len(placement.questions), track.level) == (28, "intermediate")
    assert factor_needs(track, now)[0].factor == in_teaching_order(track)[12]


def test_taking_it_again_replaces_the_assumption_but_not_the_learners_word(track, learner, now):
    learner.assumed_words.create(language="es", key="billete", reason="said")
    take(track, now, words=300, factors=0)
    take(track, now, words=0, factors=0)
    assert list(learner.assumed_words.values_list("key", flat=True)) == ["billete"]


def test_an_answer_sent_twice_counts_once(track, learner_client):
    page = learner_client.post(reverse("tracks:start_placement", args=[track.uuid]), follow=True)
    assert "1 of up to 29" in page.text
    for _ in range(2):
        page = learner_client.post(page.request["PATH_INFO"], {"number": 1}, follow=True)
    assert "2 of up to 29" in page.text
