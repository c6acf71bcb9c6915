"""What a model was sent of a lesson, and wrote for it, goes when the lesson does."""

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.admin_console.tasks import purge
from apps.content.models import Item
from apps.lessons.creation.operations import ask_lesson
from apps.lessons.models import Draft
from apps.llm.clearing import learners_with_unused_runs
from apps.llm.models import GenerationRun
from apps.memory.operations.binning import delete_deck
from apps.remediation.causes import Cause
from apps.remediation.operations.suggesting import ask_why
from tests.factories import delete, empty_the_bin
from tests.lessons.study.playing import question, start_only
from tests.lessons.world import PROSE, TERMS, idea, make_lesson
from tests.remediation.stories import sit, start_repair
from tests.scripted_model import http_error
from tests.sessions import answer
from tests.worker import run_jobs

MEMO = "A zebrafinch is a small bird that sings. A zebrafinch egg is white and hatches in May."
COACHING = {"explanation": "", "quote": "", "checklist": [], "hook": "zebrafinch", "questions": []}
LONG = "\n\n".join(f"Mill {number} grinds the grain of the valley." * 9 for number in range(30))


def tables_with(word):
    return {
        model._meta.label
        for model in apps.get_models()
        if word in repr(list(model._base_manager.values_list())).lower()
    }


def texts():
    fields = ("input", "input_hash", "output", "requests", "responses", "detail")
    return list(GenerationRun.objects.order_by("id").values_list(*fields))


def memo():
    return SimpleUploadedFile("memo.m4a", b"sound")


def first_sentence(request):
    quote = request.data["text"].strip().partition(".")[0]
    return {"tidbits": [idea(" ".join(quote.split()[:2]), quote)]}


@pytest.fixture
def lesson(wizard, model, now):
    """Spoken, written up twice, asked about, practised, graded and repaired, all with a model."""
    model.queue(MEMO, first_sentence)
    wizard.give("voice", memo(), name="Birds")
    wizard.choose(form="prose", use_model="on")
    wizard.choose(form="prose")
    false = {"tidbits": [idea("zebrafinch song", "Nowhere")]}
    model.queue(false, false, first_sentence)
    wizard.choose(form="prose", use_model="on")
    wizard.press("retry")
    lesson = wizard.save()

    model.queue({"points": [{"statement": "A zebrafinch sings.", "quote": "a small bird"}]})
    ask_lesson(lesson=lesson, text="Does a zebrafinch sing?", now=now)
    run_jobs()
    session = start_only(lesson, "explain_back")
    question(session)
    model.queue({"verdict": "wrong", "note": "A zebrafinch is no fish."})
    answer(session, {"answer": "A zebrafinch is a fish that has black and white stripes."})
    run_jobs()
    model.always(COACHING)
    session = start_repair(ask_why(item=lesson.deck.items.get(), now=now), Cause.FORGOT)
    run_jobs()
    sit(session)
    return lesson


def test_nothing_of_a_lesson_is_left_once_it_leaves_the_bin(lesson, learner, now):
    kinds = {"voice_memo", "lesson_tidbits", "lesson_answer", "grade_by_rubric", "coach_mistake"}
    assert kinds <= set(learner.runs.values_list("kind", flat=True))
    assert learner.runs.exclude(retried_as=None).exists()
    figures = list(learner.runs.order_by("id").values_list("started_at", "input_tokens"))

    delete_deck(deck=lesson.deck, now=now)
    purge()
    assert "zebrafinch" in learner.runs.get(kind="voice_memo").output
    empty_the_bin(learner)

    assert tables_with("zebrafinch") == set()
    assert not any(any(row) for row in texts())
    assert list(learner.runs.order_by("id").values_list("started_at", "input_tokens")) == figures


def test_a_discarded_drafts_transcript_goes_at_once(wizard, model):
    model.queue(MEMO)
    wizard.give("voice", memo(), name="Birds")
    assert "llm.GenerationRun" in tables_with("zebrafinch")
    wizard.client.post(reverse("lessons:discard_draft", args=[wizard.draft.uuid]))
    assert tables_with("zebrafinch") == set()


def test_a_call_that_is_waiting_is_never_made(learner, model, now):
    lesson = make_lesson(learner, MEMO, name="Birds")
    ask_lesson(lesson=lesson, text="", now=now)
    delete_deck(deck=lesson.deck, now=now)
    empty_the_bin(learner)
    run_jobs()
    assert (model.requests, tables_with("zebrafinch")) == ([], set())


def test_the_purge_clears_what_earlier_deletions_left(wizard, model):
    model.queue(MEMO)
    wizard.give("voice", memo(), name="Birds")
    Draft.objects.all().delete()
    purge()
    assert (tables_with("zebrafinch"), learners_with_unused_runs()) == (set(), [])


def test_runs_that_are_in_use_keep_their_text(wizard, learner, model, now):
    model.queue(first_sentence, http_error(401))
    wizard.give("text", LONG)
    wizard.choose(form="prose", use_model="on")
    model.always({"choices": ["quark", "cell"]})
    start_only(make_lesson(learner, TERMS), "vocab_match", {"distractors": "model"})
    run_jobs()
    before = texts()

    delete_deck(deck=make_lesson(learner, PROSE).deck, now=now)
    empty_the_bin(learner)
    purge()

    assert (len(before), texts()) == (7, before)


def test_a_deleted_tidbit_takes_its_own_runs_and_no_others(learner, model, now):
    model.always({"choices": ["quark", "cell"]})
    start_only(make_lesson(learner, TERMS), "vocab_match", {"distractors": "model"})
    run_jobs()
    delete(Item.objects.filter(front="catalyst"))
    empty_the_bin(learner)
    assert ("catalyst" in repr(texts()), "isotope" in repr(texts())) == (False, True)


@pytest.mark.parametrize("agenda", [None, 7, [{}], [{"template_id": "", "cards": [], "run": "x"}]])
def test_a_damaged_session_from_an_account_file_does_not_stop_the_purge(learner, now, agenda):
    deck = make_lesson(learner, TERMS).deck
    learner.sessions.create(kind="lesson", deck=deck, options={"agenda": agenda}, started_at=now)
    learner.runs.create(status="succeeded", output="zebrafinch", queued_at=now)
    purge()
    assert learner.runs.get().output == ""
