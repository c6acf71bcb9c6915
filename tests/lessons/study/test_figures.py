import pytest
from django.urls import reverse
from django.utils import timezone

from apps.lessons.exercises.stress import nearest_reading
from apps.lessons.study.queries import lesson_progress
from apps.memory.operations.marks import bury_card
from tests.factories import days
from tests.lessons.study.playing import play, question, start, start_only, verdicts
from tests.lessons.world import TERMS, make_lesson
from tests.pages import figures_on
from tests.sessions import answer

pytestmark = pytest.mark.usefixtures("now")

CHANGED = """Hope is a thing with feathers
That perches on the soul,
And sings the tune without words,
And never stop at all,"""
MIXED = """Hope is the thing with feathres
That perches in the soul,
And sings the song without the words,
And never stops at all,"""
APART = """
acid - gives up protons
alloy - a mixture of metals
flask - a glass vessel"""


def type_stanza(lesson, text, **tuning):
    session = start_only(lesson, "cold_open", **tuning)
    assert question(session).content["answer"]["text"].startswith("Hope is")
    return answer(session, {"answer": text})


def progress_of(lesson):
    return lesson_progress(lesson.deck.owner, timezone.now())[lesson.deck_id]


def test_word_for_word_takes_no_changed_word(learner, learner_client):
    attempt = type_stanza(make_lesson(learner), CHANGED)
    assert verdicts(attempt) == ["wrong"] * 4
    assert "0 of 4 right." in learner_client.get(attempt.exercise.session.get_absolute_url()).text


def test_under_another_goal_a_changed_word_is_close(learner):
    assert verdicts(type_stanza(make_lesson(learner), CHANGED, goal="exam")) == ["close"] * 4


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("the smallest unit of an elemnet", "close"), ("the largest unit of an element", "wrong")],
)
def test_a_definition_can_be_wanted_word_for_word(learner, typed, verdict):
    session = start_only(make_lesson(learner, TERMS, goal="verbatim"), "text_recall")
    assert question(session).content["prompt"]["text"] == "atom"
    assert answer(session, {"answer": typed}).verdict == verdict


def test_close_is_shown_apart_on_the_verdict_the_summary_and_the_lesson(learner, learner_client):
    lesson = make_lesson(learner)
    session = type_stanza(lesson, MIXED).exercise.session
    assert learner_client.get(session.get_absolute_url()).text.count("2 of 4 right, 1 close") == 2

    summary = learner_client.post(reverse("practice:finish", args=[session.uuid])).text
    assert figures_on(summary)[:3] == ["1 exercise", "50% right", "1 close"]
    assert ("And sings the tune" in summary, "Hope is the thing" in summary) == (True, False)
    page = learner_client.get(reverse("lessons:lesson", args=[lesson.deck.uuid])).text
    assert "1 attempt · 0% right, 1 close" in page


def test_quickfire_shows_no_answer_in_another_prompt(learner):
    lesson = make_lesson(learner, TERMS + APART, minutes=10)
    play(start_only(lesson, "vocab_match"))
    rounds = [
        {part["answer"] for part in each.exercise.content["parts"]}
        for each in play(start_only(lesson, "quickfire"))
    ]
    assert rounds
    assert not [each for each in rounds if "atom" in each and each & {"molecule", "ion"}]


@pytest.mark.parametrize(
    ("line", "syllables"),
    [
        ("'T is so much joy! 'T is so much joy!", 8),
        ("’T was such a little, little boat", 8),
        ("‘T is true", 2),
        ("'Tis true", 2),
        ("And that 's the way th' eternal goes", 8),
        ("Th'expense of spirit, is't so?", 7),
        ("We 'll mark the birds' return", 6),
        ("'Hope' is the letter 't'", 6),
    ],
)
def test_an_elided_word_is_no_syllable(line, syllables):
    assert nearest_reading(line, "0" * syllables)[1] == syllables


def test_a_buried_tidbit_is_neither_due_nor_asked_until_tomorrow(learner, time_machine):
    lesson = make_lesson(learner, TERMS)
    play(start_only(lesson, "vocab_match"))
    time_machine.shift(days(1))
    atom = learner.cards.get(item__front="atom")
    bury_card(learner=learner, card_id=atom.pk, at=timezone.now())
    assert (progress_of(lesson).due, str(progress_of(lesson).next_due)) == (4, "2026-03-04")
    assert play(start(lesson))
    assert not atom.judgements.filter(made_at=timezone.now()).exists()
    time_machine.shift(days(1))
    assert progress_of(lesson).due == 1


def test_a_lesson_that_is_all_buried_says_so(learner, learner_client):
    lesson = make_lesson(learner, TERMS)
    for card in learner.cards.all():
        bury_card(learner=learner, card_id=card.pk, at=timezone.now())
    assert "buried until tomorrow" in learner_client.get(start(lesson).get_absolute_url()).text
