"""A check proves what it says that it does, and can always be reached."""

import re

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from apps.drills.operations import flag_sentence
from apps.remediation import queries
from apps.remediation.causes import Cause
from apps.tracks.models import curated_bundles
from apps.tracks.operations.binning import delete_track
from apps.tracks.operations.grammar import untick_factors
from tests.drills.scripts import marks, sentence_of, start, writer_and
from tests.factories import card_of, days
from tests.lessons.world import TERMS, make_lesson
from tests.remediation.stories import (
    GO,
    known_deck,
    miss_sentences,
    practise,
    repair,
    repaired,
    right_response,
    sit,
    stop,
)
from tests.scripted_model import http_error
from tests.sessions import answer, current, start_review
from tests.tracks.factories import make_track
from tests.worker import run_jobs


@pytest.fixture
def track(learner, now):
    return make_track(learner, ["articles"], ["food"], language="de")


@pytest.fixture
def episode(track, learner, time_machine):
    """The articles "die" and "das" were wrong yesterday, and were practised."""
    miss_sentences(track, {"The soup is cold.": "Der Suppe ist kalt."}, count=2)
    episode = learner.episodes.get(item__kind="factor")
    repair(episode, Cause.SLIP)
    time_machine.shift(days(1))
    return episode


def status_of(episode):
    episode.refresh_from_db()
    return episode.status


def words_on(response):
    return " ".join(strip_tags(response.text).split())


def check_now(client, learner):
    """Presses the button on the Mistakes page, and returns the session that it opens."""
    before = learner.sessions.count()
    form = re.search(
        r'action="([^"]+)">(?:(?!<form).)*Check it now', client.get("/mistakes/").text, re.DOTALL
    )
    response = client.post(form[1], follow=True)
    assert learner.sessions.count() == before + 1, words_on(response)
    return learner.sessions.latest("id")


def test_grammar_is_checked_by_producing_the_form_that_was_missed(track, episode):
    session = start(track, way="out")
    check = current(session).content
    assert (check["answer"]["language"], check["frame"]) == ("de", ["", " Fenster ist offen."])
    assert [each.card for each in answer(session, {"gap1": "das"}).judgements.all()] == [
        episode.card
    ]
    assert status_of(episode) == "resolved"


@pytest.mark.parametrize("response", [{"gap1": "Der"}, {"gap1": "Da"}, {"give_up": "on"}])
def test_another_form_fails_the_check(track, episode, response):
    attempt = answer(start(track), response)
    assert (attempt.verdict, attempt.standing_judgements.get().method) == ("wrong", "checker")
    assert (status_of(episode), episode.recurrences) == ("open", 1)


@pytest.mark.parametrize("language", ["de", "ja"])
def test_no_practice_shows_the_sentence_of_its_check(learner, now, time_machine, language):
    *_, rival, own = curated_bundles()[language].factors
    track = make_track(learner, [own.key], language=language)
    miss_sentences(track, count=5)
    episode = learner.episodes.get()
    make_track(learner, [rival.key], language=language)
    rival_item = learner.items.exclude(pk=episode.item_id).get()
    causes = [Cause.SLIP, Cause.FORGOT, Cause.MISREAD, Cause.MIXED_UP, Cause.NOT_UNDERSTOOD]
    for cause in causes:
        shown = str([each.content for each in repair(episode, cause, rival_item)])
        time_machine.shift(days(1))
        session = start(track, prompts=1)
        check = current(session).content
        assert check["prompt"]["text"] not in shown
        assert check["answer"]["text"] not in shown
        answer(session, {"give_up": "on"})
        assert status_of(episode) == "open"


def test_with_no_forms_marked_the_whole_sentence_is_asked(track, episode, monkeypatch):
    monkeypatch.setattr("apps.drills.sentences.built_in.gaps_in", lambda *arguments: None)
    session = start(track, way="out")
    check = current(session).content
    assert (check["into_target"], check["frame"]) == (True, [])
    answer(session, {"answer": check["answer"]["text"]})
    assert status_of(episode) == "resolved"


def test_a_flagged_check_gives_way_to_another_sentence(track, episode):
    session = start(track)
    first = current(session)
    flag_sentence(exercise=first, now=timezone.now())
    second = current(session).content
    assert second["frame"]
    assert second["sentence_key"] != first.content["sentence_key"]


def test_with_a_model_the_check_is_in_the_learners_own_pair(
    episode, learner, learner_client, model
):
    learner.native_language = "es"
    learner.save()
    model.always(writer_and(marks()))
    session = check_now(learner_client, learner)
    check = sentence_of(session).content
    assert (check["prompt"]["language"], check["answer"]["language"]) == ("es", "de")
    assert "Die Suppe ist kalt." in model.requests[0].data["avoid"]
    answer(session, {"answer": "Etwas anderes."})
    assert status_of(episode) == "intervened"
    run_jobs()
    assert (status_of(episode), current(session)) == ("resolved", None)


def test_when_the_model_cannot_write_the_check_a_built_in_one_takes_over(
    episode, learner, learner_client, model
):
    learner.native_language = "es"
    learner.save()
    model.always(http_error(400))
    session = check_now(learner_client, learner)
    run_jobs()
    page = learner_client.get(session.get_absolute_url()).text
    learner_client.post(re.search(r'hx-post="([^"]+)">\s*Carry on with built-in', page)[1])
    answer(session, {"gap1": "Das"})
    assert status_of(episode) == "resolved"


def test_check_it_now_asks_the_check_and_says_what_came_of_it(episode, learner, learner_client):
    session = check_now(learner_client, learner)
    answer(session, right_response(current(session)))
    assert current(session) is None
    assert "Resolved" in words_on(learner_client.get(session.get_absolute_url()))


def test_a_failed_check_is_not_called_resolved(episode, learner, learner_client):
    session = check_now(learner_client, learner)
    answer(session, {"give_up": "on"})
    assert current(session) is None
    text = words_on(learner_client.get(session.get_absolute_url()))
    assert "It came back" in text
    assert "Resolved" not in text


def test_a_point_that_was_unticked_is_still_checked(track, episode, learner, learner_client):
    untick_factors(track=track, keys=["articles"])
    assert "probe_of" in current(start(track)).content
    session = check_now(learner_client, learner)
    answer(session, right_response(current(session)))
    assert status_of(episode) == "resolved"


def test_grammar_of_a_deleted_track_waits_for_nothing(track, episode, learner, learner_client):
    delete_track(track=track, now=timezone.now())
    assert list(queries.waiting(learner, timezone.now())) == []
    assert "Nothing to repair" in learner_client.get("/mistakes/").text


def test_a_word_mixed_up_in_test_me_is_checked_there(track, learner, learner_client, time_machine):
    soup, milk = (card_of(learner, word).item for word in ("die Suppe", "die Milch"))
    episode = repaired(soup, Cause.MIXED_UP, milk)
    time_machine.shift(days(1))
    session = start(track, prompts=3)
    check = current(session)
    assert {"die Suppe", "die Milch"} <= {each["text"] for each in check.content.get("choices", ())}
    sit(session)
    assert status_of(episode) == "resolved"
    assert "sentences2" in words_on(learner_client.get(session.get_absolute_url()))


@pytest.mark.parametrize("material", ["word", "paused", "under way", "tidbit"])
def test_check_it_now_reaches_anything(learner, learner_client, now, time_machine, material):
    if material == "tidbit":
        make_lesson(learner, TERMS)
    else:
        known_deck(learner)
    episode = repaired(learner.items.latest("id"), Cause.FORGOT)
    learner.decks.update(paused=material == "paused")
    time_machine.shift(days(1))
    if material == "under way":
        episode.probe_due += days(1)
        episode.save()
        review = start_review(learner)
        for _ in range(3):
            answer(review, right_response(current(review)))
        learner.episodes.update(probe_due=episode.probe_due - days(1))
    check = current(check_now(learner_client, learner))
    assert (check.card.item, "probe_of" in check.content) == (episode.item, True)


def test_a_close_answer_settles_nothing_and_is_checked_again_tomorrow(learner, now, time_machine):
    known_deck(learner, {"the butterfly": "Schmetterling"})
    episode = repaired(learner.items.get(), Cause.FORGOT)
    time_machine.shift(days(1))
    assert answer(start_review(learner), {"answer": "the buterfly"}).verdict == "close"
    assert (status_of(episode), episode.probe_due.isoformat()) == ("intervened", "2026-03-04")


def test_a_point_that_is_missed_again_is_no_longer_resolved(track, episode, learner_client):
    session = start(track)
    answer(session, right_response(current(session)))
    stop(session)
    assert "Resolved 1 Gender and articles" in words_on(learner_client.get("/mistakes/"))

    miss_sentences(track, count=2)
    text = words_on(learner_client.get("/mistakes/"))
    assert re.search("Worth a look.*Gender and articles", text)
    assert "Resolved" not in text
    assert "It has been missed since" in words_on(learner_client.get(episode.get_absolute_url()))


def test_asking_why_about_what_is_resolved_opens_nothing(
    learner, learner_client, now, time_machine
):
    practise(known_deck(learner), {GO: ["", ""]})
    episode = learner.episodes.get()
    repair(episode, Cause.FORGOT)
    time_machine.shift(days(1))
    answer(start_review(learner), {"answer": "to go"})
    learner_client.post(f"/mistakes/items/{episode.item.uuid}/why/")
    assert [each.status for each in learner.episodes.all()] == ["resolved"]
