import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from apps.drills.operations import flag_sentence, write_note
from apps.tracks.operations.binning import delete_track
from tests.drills.scripts import marks, sentence_of, start
from tests.sessions import answer, current
from tests.tracks.factories import make_track
from tests.worker import run_jobs


def url(name, row):
    return reverse(f"drills:{name}", args=[row.uuid])


@pytest.mark.parametrize(
    ("fields", "budget"),
    [({"minutes": 20, "prompts": 10}, (1200, None)), ({"minutes": 0, "prompts": 7}, (None, 7))],
)
def test_a_session_is_minutes_or_prompts(learner_client, learner, track, fields, budget):
    learner_client.post(url("start", track), fields | {"way": "both"})
    assert learner.sessions.values_list("budget_seconds", "budget_count").get() == budget


@pytest.mark.parametrize("prompts", ["", "0", "101", "many"])
def test_a_bad_number_of_prompts_starts_nothing(learner_client, learner, track, prompts):
    fields = {"minutes": 0, "prompts": prompts, "way": "both"}
    assert list(learner_client.post(url("start", track), fields).context["form"].errors) == [
        "prompts"
    ]
    assert not learner.sessions.exists()


@pytest.mark.parametrize(("native", "is_told"), [("en", False), ("en-GB", False), ("pl", True)])
def test_a_learner_is_told_when_the_sentences_are_not_in_their_language(
    learner_client, learner, track, native, is_told
):
    learner.native_language = native
    learner.save()
    assert ("pair German with English" in learner_client.get(url("start", track)).text) == is_told


def test_an_empty_track_says_what_to_do(learner_client, learner):
    assert "Choose grammar" in learner_client.get(url("start", make_track(learner))).text


def test_the_judges_notes_stay_text(learner_client, track, teacher):
    session = start(track)
    sentence_of(session)
    judge = marks()
    teacher.queue(lambda asked: judge(asked) | {"grammar": {"verdict": "close", "note": "<b>x"}})
    answer(session, {"answer": "<i>y"})
    run_jobs()
    for address in (session.get_absolute_url(), url("journal", track)):
        page = learner_client.get(address).text
        assert [text in page for text in ("&lt;b&gt;x", "&lt;i&gt;y", "<b>x")] == [
            True,
            True,
            False,
        ]


def test_the_journal_says_what_each_note_is_about(learner_client, track, teacher):
    session = start(track)
    sentence_of(session)
    teacher.queue(marks())
    answer(session, {"answer": "Etwas."})
    run_jobs()
    page = learner_client.get(url("journal", track)).text
    assert "Present tense: On the grammar." in strip_tags(page)


def test_a_small_difference_is_pointed_out_word_by_word(learner_client, learner):
    session = start(make_track(learner, ["present"], language="de"))
    answer(session, {"answer": "Wir fahre nach Berlin."})
    page = learner_client.get(session.get_absolute_url()).text
    assert ("Wir <del>fahre </del>nach" in page, "Wir <ins>fahren </ins>nach" in page) == (
        True,
        True,
    )
    assert "The sentence needs “fahren”, not “fahre”." in page


def test_a_session_outlives_its_track(learner_client, track, now):
    session = start(track)
    current(session)
    delete_track(track=track, now=now)
    answer(session, {"answer": "Etwas."})
    assert "Etwas." in learner_client.get(session.get_absolute_url()).text
    assert "Session complete" in learner_client.post(f"{session.get_absolute_url()}next/").text


@pytest.fixture
def journal(learner, now):
    """Four attempts: correct, wrong, not graded with a note, and flagged."""
    track = make_track(learner, ["articles", "present"], ["food"], language="de")
    session = start(track, prompts=4)
    answer(session, {"answer": "Die Suppe ist kalt."})
    answer(session, {"give_up": "on"})
    reworded = current(session).content["answer"]["text"] + " Äpfel"
    write_note(entry=answer(session, {"answer": reworded}).journal_entry, note="Ask Jana")
    flag_sentence(exercise=current(session), now=now)
    return track


@pytest.mark.parametrize(
    ("filters", "positions"),
    [
        ({}, [4, 3, 2, 1]),
        ({"show": "correct"}, [1]),
        ({"show": "wrong"}, [2]),
        ({"show": "ungraded"}, [3]),
        ({"show": "flagged"}, [4]),
        ({"show": "notes"}, [3]),
        ({"grammar": "present"}, [4, 2]),
        ({"way": "into"}, [4, 1]),
        ({"way": "out", "grammar": "articles"}, [3]),
        ({"q": "apfel"}, [3]),
        ({"q": "jana"}, [3]),
        ({"area": "gone", "page": "9"}, [4, 3, 2, 1]),
    ],
)
def test_the_journal_can_be_filtered(learner_client, journal, filters, positions):
    page = learner_client.get(url("journal", journal), filters).context["page"]
    assert [entry.attempt.exercise.position for entry in page] == positions


def test_the_journal_can_be_filtered_by_area(learner_client, journal):
    found = learner_client.get(url("journal", journal), {"area": journal.areas.get().uuid})
    assert {line.answered.translation.area_name for line in found.context["lines"]} == {
        "Food and café"
    }


def test_the_journal_takes_a_fixed_number_of_queries(
    learner_client, journal, django_assert_max_num_queries
):
    with django_assert_max_num_queries(8):
        learner_client.get(url("journal", journal))


def test_a_note_can_be_written_and_deleted_but_not_be_too_long(learner_client, track):
    learner_client.post(url("journal", track), {"note": "Endings!"})
    entry = track.journal.get()
    assert "x" * 5001 in learner_client.post(url("note", entry), {"note": "x" * 5001}).text
    assert track.journal.get().note == "Endings!"
    learner_client.post(url("note", entry), {"note": ""})
    assert not track.journal.exists()


def test_the_summary_sorts_strengths_from_weaknesses(learner_client, learner, journal):
    finish = reverse("practice:finish", args=[learner.sessions.get().uuid])
    summary = learner_client.post(finish).context["summary"]
    assert [row.target.name for row in summary.strengths] == ["Gender and articles", "die Suppe"]
    assert (summary.weaknesses[0].target.name, summary.ungraded) == ("Present tense", 1)
    assert summary.next_up.factor.factor.key == "present"
