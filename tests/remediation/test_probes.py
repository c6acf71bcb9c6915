import pytest
from django.utils import timezone

from apps.memory.operations.marks import bury_card
from apps.practice.models import Verdict
from apps.practice.operations.answers import undo_answer
from apps.practice.operations.judgements import overturn
from apps.practice.operations.sessions import start_session
from apps.remediation import queries
from apps.remediation.causes import Cause
from apps.remediation.operations.suggesting import ask_why
from tests.factories import card_of, days
from tests.remediation.stories import (
    DOG,
    FACT,
    GO,
    known_deck,
    practise,
    repair,
    right_response,
    sit,
)
from tests.sessions import answer, current, start_review
from tests.tracks.factories import make_track


@pytest.fixture
def episode(learner, now, time_machine):
    """ "To go" was forgotten and repaired yesterday."""
    practise(known_deck(learner), {GO: ["", ""]})
    episode = learner.episodes.get()
    repair(episode, Cause.FORGOT)
    time_machine.shift(days(1))
    return episode


def status_of(episode):
    episode.refresh_from_db()
    return episode.status, episode.recurrences


def test_no_probe_comes_on_the_day_of_the_repair(learner, now):
    deck = known_deck(learner)
    practise(deck, {GO: ["", ""]})
    repair(learner.episodes.get(), Cause.FORGOT)
    assert not any("probe_of" in each.exercise.content for each in practise(deck))


def test_review_opens_with_the_other_direction_and_passing_resolves(learner, episode):
    session, reviews = start_review(learner), card_of(learner, GO).reviews
    assert current(session).content["prompt"]["text"] == "gehen"
    answer(session, {"answer": "to go"})
    assert status_of(episode) == ("resolved", 0)
    assert card_of(learner, GO).reviews == reviews + 1
    assert current(session) is None


def test_a_probe_waits_while_its_card_is_buried(learner, episode):
    today = timezone.now()
    bury_card(learner=learner, card_id=episode.card_id, at=today)
    assert list(queries.probes_due(learner, today)) == []
    assert list(queries.probes_due(learner, today + days(1))) == [episode]


def test_the_other_directions_own_card_is_rated_where_there_is_one(learner, now, time_machine):
    practise(known_deck(learner, {GO: "gehen"}, asks="both"), {GO: ["", ""]})
    repair(learner.episodes.get(), Cause.FORGOT)
    time_machine.shift(days(1))
    assert current(start_review(learner)).card.variant == "reverse"


def test_failing_is_a_recurrence_and_another_cause_is_suggested(learner, now, episode):
    sit(start_review(learner), {"gehen": [""]})
    assert status_of(episode) == ("open", 1)
    assert list(queries.questions(learner, now + days(1))) == [episode]
    assert (episode.confirmed_cause, episode.suggested_cause) == ("forgot", "not_understood")
    assert queries.outcomes_by_cause(learner) == [queries.Outcome(Cause.FORGOT, 1, 1)]


def test_undoing_or_overturning_a_probe_unsettles_it(learner, now, episode):
    session = start_review(learner)
    undo_answer(exercise=answer(session, {"answer": "to go"}).exercise, now=now)
    assert status_of(episode) == ("intervened", 0)

    failed = answer(session, {"answer": "to walk"})
    assert status_of(episode) == ("open", 1)
    overturn(judgement=failed.standing_judgements.get(), verdict=Verdict.CORRECT, now=now)
    assert status_of(episode) == ("resolved", 0)


def test_a_skipped_probe_proves_nothing(learner, episode):
    answer(start_review(learner), {"skipped": True})
    assert status_of(episode) == ("intervened", 0)


def test_probes_come_by_recurrences_and_then_by_how_overdue(learner, now, time_machine):
    practise(known_deck(learner), {FACT: [""], DOG: [""], GO: [""]})
    for front in (GO, DOG, FACT):
        repair(learner.episodes.get(item__front=front), Cause.FORGOT)
        time_machine.shift(days(1))
    learner.episodes.filter(item__front=FACT).update(recurrences=1)
    asked = [each.exercise.content["prompt"]["text"] for each in sit(start_review(learner))]
    assert asked == ["wissen", "gehen", "der Hund"]


def test_grammar_is_probed_in_test_me_and_not_in_review(learner, now, time_machine):
    track = make_track(learner, ["articles"])
    episode = ask_why(item=learner.items.get(), now=now)
    repair(episode, Cause.NOT_UNDERSTOOD)
    time_machine.shift(days(1))
    assert current(start_review(learner)) is None

    session = start_session(
        learner=learner, kind="track", reference=track.uuid, budget_count=3, now=now + days(1)
    )
    probe = current(session)
    assert (probe.type, probe.content["answer"]["language"]) == ("translation", "el")
    answer(session, right_response(probe))
    assert status_of(episode) == ("resolved", 0)


def test_a_chat_quiz_in_the_other_direction_is_a_probe(learner, now, time_machine):
    deck = known_deck(learner, {GO: "gehen"}, asks="both")
    practise(deck, {GO: ["", ""]})
    episode = learner.episodes.get()
    repair(episode, Cause.FORGOT)
    time_machine.shift(days(2))

    def quiz(variant):
        cards = [str(card_of(learner, GO, variant).uuid)]
        options = {"direction": variant, "size": 1, "cards": cards}
        sit(start_session(learner=learner, kind="quiz", deck=deck, options=options, now=now))
        return status_of(episode)

    assert [quiz("forward"), quiz("reverse")] == [("intervened", 0), ("resolved", 0)]
