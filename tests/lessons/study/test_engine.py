import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from apps.board.operations import visit_board
from apps.board.outlook import Outlook
from apps.content.models import Citation, SourceSpan
from apps.lessons.exercises.catalogue import built_in
from apps.lessons.study.other_ways import another_way_to_ask
from apps.lessons.study.priority import priority
from apps.lessons.study.queries import TidbitRecord, lesson_progress, tidbit_records
from apps.memory.models import Card
from apps.practice.figures import Figures
from tests.factories import card_of, days, make_deck
from tests.lessons.study.playing import play, question, right_answer, start, start_only
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson
from tests.sessions import answer, current

pytestmark = pytest.mark.usefixtures("now")

THIRD_STANZA = """

I've heard it in the chillest land,
And on the strangest sea;
Yet, never, in extremity,
It asked a crumb of me."""


def asked(attempts):
    return [each.exercise for each in attempts if each.exercise.type != "introduction"]


def toasts(learner):
    board = visit_board(outlook=Outlook(learner, timezone.now()))
    return [each.snapshot["text"] for each in board.activities.filter(state="toasted")]


@pytest.mark.parametrize("seed", range(3))
def test_dickinson_leads_over_some_days_from_gaps_to_whole_stanzas(learner, time_machine, seed):
    lesson = make_lesson(learner, POEM + THIRD_STANZA)
    by_day = []
    for day in range(8):
        by_day.append(asked(play(start(lesson, seed=100 * seed + day))))
        time_machine.shift(days(1))

    assert by_day[0][0].type in ("fill_blank", "vocab_match")
    assert not {"cold_open", "recite"} & {each.type for each in by_day[0]}
    typed = [each for day in by_day for each in day if each.type == "cold_open"]
    assert {each.content["prompt"]["text"] for each in typed} == {
        "Hope\nStanza 1",
        "Hope\nStanza 2",
        "Hope\nStanza 3",
    }
    assert lesson_progress(learner, timezone.now())[lesson.deck_id].mastered == 12


@pytest.mark.parametrize("seed", range(5))
def test_studying_only_what_is_due_masters_no_stanza_untyped(learner, time_machine, seed):
    lesson = make_lesson(learner, POEM + THIRD_STANZA)
    typed = set()
    for day in range(30):
        progress = lesson_progress(learner, timezone.now())[lesson.deck_id]
        if progress.mastered == 12:
            break
        if progress.due or progress.new:
            exercises = asked(play(start(lesson, seed=100 * seed + day)))
            typed |= {e.content["prompt"]["text"] for e in exercises if e.type == "cold_open"}
        time_machine.shift(days(1))

    assert progress.mastered == 12
    assert typed == {"Hope\nStanza 1", "Hope\nStanza 2", "Hope\nStanza 3"}


def test_a_learner_who_keeps_missing_is_kept_on_easy_exercises(learner, time_machine):
    lesson = make_lesson(learner)
    for day in range(4):
        attempts = play(start(lesson, seed=day), lambda exercise: {"give_up": "on"})
        assert max(built_in()[each.type].difficulty for each in asked(attempts)) <= 2
        time_machine.shift(days(1))


@pytest.mark.parametrize(("minutes", "count"), [(3, 5), (5, 7), (10, 10)])
@pytest.mark.parametrize("text", [POEM, PROSE, TERMS], ids=["poem", "prose", "list"])
def test_a_session_is_mixed_runs_easy_to_hard_and_shows_before_it_tests(
    learner, text, minutes, count
):
    attempts = play(start(make_lesson(learner, text, minutes=minutes)))

    shown = set()
    for attempt in attempts:
        cards = {each.card_id for each in attempt.standing_judgements}
        if attempt.exercise.type == "introduction":
            shown |= cards
        else:
            assert cards <= shown
            assert attempt.verdict == "correct"
    difficulties = [built_in()[each.type].difficulty for each in asked(attempts)]
    assert difficulties == sorted(difficulties)
    assert len(difficulties) == count
    assert len({each.type for each in asked(attempts)}) > 1


def test_meaning_probes_come_last(learner, model):
    session = start(make_lesson(learner, goal="understand", minutes=10))
    is_probe = [step["template_id"] == "meaning_probe" for step in session.options["agenda"]]
    assert is_probe == sorted(is_probe)
    assert is_probe[-1]


@pytest.mark.parametrize(("modality", "typed"), [("typing", True), ("tapping", False)])
def test_modality_chooses_the_types(learner, modality, typed):
    session = start(make_lesson(learner), modality=modality)
    used = [built_in()[step["template_id"]] for step in session.options["agenda"]]
    assert {template.is_typed for template in used} == {typed}


def test_a_tidbit_whose_citation_does_not_resolve_is_never_served(learner):
    lesson = make_lesson(learner, TERMS, minutes=10)
    Citation.objects.filter(item__front="atom").delete()
    session = start(lesson)
    SourceSpan.objects.filter(citations__item__front="ion").update(end=10_000)

    judged = {j.card.item.front for each in play(session) for j in each.standing_judgements}
    assert judged == {"molecule", "isotope", "catalyst"}


@pytest.mark.parametrize(("hints", "offered"), [("always", 5), ("once", 1), ("never", 0)])
def test_hints_are_offered_as_the_lesson_says(learner, hints, offered):
    def with_any_hint(exercise):
        return right_answer(exercise) | {"hint_used": bool(exercise.content.get("hint"))}

    attempts = play(
        start_only(make_lesson(learner, TERMS), "text_recall", hints=hints), with_any_hint
    )
    assert sum(each.signal == "hint_used" for each in attempts) == offered


@pytest.mark.parametrize(
    ("circumstances", "signal", "phase"),
    [
        ({}, "got_it", "review"),
        ({"confidence": "unsure"}, "struggled", "learning"),
        ({"latency_ms": 200_000}, "struggled", "learning"),
        ({"hint_used": "on"}, "hint_used", "learning"),
        ({"skipped": "on"}, "skipped", "learning"),
    ],
)
def test_the_record_shows_the_signal_of_a_right_answer(learner, circumstances, signal, phase):
    lesson = make_lesson(learner)
    session = start_only(lesson, "fill_blank")
    exercise = question(session)
    answer(session, right_answer(exercise) | circumstances)

    record = tidbit_records(lesson)[exercise.card.item_id]
    assert (record.signals, record.phase) == ([signal], phase)
    assert record.figures.graded == (signal != "skipped")


def test_priority_weighs_time_failure_dependencies_and_a_skip(now):
    def record(phase="review", signals=()):
        return TidbitRecord(
            phase, Figures(3, wrong=1), 0.75, list(signals), None, now - timedelta(weeks=2)
        )

    half_ready = [record("maintenance"), record()]
    assert priority(record(), half_ready, now) == pytest.approx(1.0)
    assert priority(record(signals=["skipped"]), half_ready, now) == pytest.approx(1.3)


def test_starting_again_carries_on_with_the_unfinished_session(learner):
    lesson = make_lesson(learner)
    assert start(lesson) == start(lesson, seed=1) != start(lesson, hints="never")


def test_each_due_lesson_has_its_own_toast_until_it_is_started(learner, time_machine):
    lessons = [make_lesson(learner, TERMS, name=name) for name in ("Atoms", "Ions")]
    for lesson in lessons:
        play(start(lesson))
    assert toasts(learner) == []

    time_machine.shift(days(1))
    assert sorted(toasts(learner)) == ["Atoms: 5 due", "Ions: 5 due"]
    start(lessons[0])
    assert toasts(learner) == ["Ions: 5 due"]


def test_attempts_export_as_events(learner_client, learner):
    lesson = make_lesson(learner)
    session = start_only(lesson, "fill_blank")
    card = question(session).card
    attempt = answer(session, {"answer": "fur", "latency_ms": 1500})

    download = learner_client.get(reverse("lessons:events", args=[lesson.deck.uuid]))
    assert [json.loads(line) for line in download] == [
        {
            "version": 1,
            "event_id": str(attempt.judgements.get().uuid),
            "session_id": str(session.uuid),
            "tidbit_id": str(card.item.uuid),
            "template_id": "fill_blank",
            "learner_id": str(learner.uuid),
            "timestamp": "2026-03-02T12:00:00Z",
            "raw_response": {"answer": "fur", "give_up": False},
            "score": 0.0,
            "exercise_score": 0.0,
            "response_time_ms": 1500,
            "hint_used": False,
            "timed_out": False,
            "confidence": None,
            "signal": "struggled",
            "exercise_config": {"position": "all", "hint_characters": 1},
        }
    ]


@pytest.mark.parametrize(
    ("unlike", "other"), [("line_prompt", "fill_blank"), ("fill_blank", "line_prompt")]
)
def test_a_tidbit_can_be_asked_another_way_in_a_session_of_any_kind(
    learner_client, learner, monkeypatch, unlike, other
):
    card = Card.objects.in_deck(make_lesson(learner).deck).last()
    plan = another_way_to_ask(card, unlike=unlike)
    monkeypatch.setattr("apps.leitner.planners.decks.Cram.next", lambda *arguments: plan)
    learner_client.post(reverse("leitner:cram", args=[make_deck(learner).uuid]))

    exercise = current(learner.sessions.get())
    url = reverse("practice:answer", args=[exercise.uuid])
    assert (exercise.type, exercise.card) == (other, card)
    assert "Correct" in learner_client.post(url, right_answer(exercise)).text
    assert another_way_to_ask(card_of(learner, "Hund"), unlike="typed") is None


def test_a_mix_that_can_ask_nothing_says_so(learner_client, learner):
    session = start_only(make_lesson(learner, "a - one\nb - two\nc - three"), "quickfire")
    assert current(session) is None
    assert "Add others to the mix" in learner_client.get(session.get_absolute_url()).text


def test_ordinary_decks_are_not_offered_the_adaptive_scheduler(learner_client, learner):
    url = reverse("library:scheduler", args=[make_deck(learner).uuid])
    form = learner_client.post(url, {"scheduler": "adaptive"}).context["form"]
    assert form.has_error("scheduler", "invalid_choice")


def test_progress_counts_neither_reading_nor_a_question_from_outside_the_agenda(
    learner_client, learner
):
    session = start_only(make_lesson(learner), "fill_blank")
    outsider = question(session)
    outsider.content["step"] = None
    outsider.save()
    answer(session, right_answer(outsider))
    answer(session, right_answer(question(session)))
    assert "1 of 7" in learner_client.get(session.get_absolute_url()).text
