"""Processes killed while the model writes a sentence, judges an answer or makes a lesson."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from apps.lessons.models import Draft, Lesson
from apps.llm.models import GenerationRun
from apps.memory.models import ReviewEvent
from apps.practice.models import Attempt
from tests.drills.scripts import marks, sentence_of, start, write
from tests.faults.site import WITH_THE_MODEL, drain_queue, let_pass
from tests.jobs.scripts import job_url
from tests.lessons.creation.test_with_a_model import LONG, last_paragraph
from tests.serve.processes import eventually
from tests.sessions import current

pytestmark = pytest.mark.one_database

INTERRUPTED = "The work was interrupted before the AI model answered."


def translate(site, session):
    site.send(
        reverse("practice:answer", args=[current(session).uuid]), {"answer": "Kaffee, bitte."}
    )


def retry_when_offered(site, session):
    """Lets the silence pass, polls as the page does, and presses Retry."""
    run = GenerationRun.objects.get(status="running")
    let_pass(seconds=25)
    site.send(job_url("progress", run))
    page = site.send(session.get_absolute_url())
    assert INTERRUPTED in page
    site.send(job_url("retry", run), {})
    return page


def test_the_worker_is_killed_while_the_model_writes_a_sentence(site, track, teacher, thinking):
    teacher.queue(held := thinking(write))
    site.start()
    session = start(track, prompts=1)
    assert "Writing your next sentence" in site.send(session.get_absolute_url())
    eventually(lambda: held.has_begun)

    site.kill("worker")

    retry_when_offered(site, session)
    site.wait_for("Your answer", session.get_absolute_url())
    drain_queue()
    assert (session.exercises.count(), len(teacher.requests)) == (1, 2)


def test_the_worker_is_killed_while_it_stores_the_verdict_on_an_answer(site, track, teacher):
    session = start(track, prompts=1)
    sentence_of(session)
    site.start()
    site.trap.set('UPDATE "practice_judgement"')
    site.tabs.submit(translate, site, session)

    site.kill_caught()

    assert (Attempt.objects.get().verdict, ReviewEvent.objects.count()) == ("ungraded", 0)
    assert "Kaffee, bitte." in strip_tags(retry_when_offered(site, session))
    site.wait_for("The sentence is correct.", session.get_absolute_url())
    drain_queue()
    assert (Attempt.objects.get().verdict, ReviewEvent.objects.count()) == ("correct", 3)


def test_the_web_server_is_killed_during_the_writing_and_the_judging(site, track, model, thinking):
    model.queue(writing := thinking(write), judging := thinking(marks()))
    site.start()
    session = start(track, prompts=1)

    def kill_during(held, then):
        eventually(lambda: held.has_begun)
        site.kill("web")
        held.finish.set()
        site.wait_for(then, session.get_absolute_url())

    site.send(session.get_absolute_url())
    kill_during(writing, then="Your answer")
    translate(site, session)
    kill_during(judging, then="The sentence is correct.")
    assert (len(model.requests), ReviewEvent.objects.count()) == (2, 3)


def test_the_worker_is_killed_while_it_reads_a_lessons_text(site):
    site.start()
    site.trap.set('UPDATE "lessons_draft" SET "uuid"')
    site.send_meanwhile(reverse("lessons:new"), {"kind": "text", "text": LONG})

    site.kill_caught()

    draft = Draft.objects.get()
    let_pass(seconds=25)
    assert "What you gave is still here." in site.send(reverse("lessons:draft", args=[draft.uuid]))
    site.send(job_url("retry", draft), {})
    eventually(Draft.objects.filter(stage="choosing", text=LONG).exists)


@pytest.mark.parametrize(("service", "calls"), [("worker", 11), ("web", 10)])
def test_a_kill_in_the_second_of_a_lessons_ten_parts(site, wizard, model, thinking, service, calls):
    model.queue(last_paragraph, held := thinking(last_paragraph))
    model.always(last_paragraph)
    wizard.give("text", LONG)
    site.start(MNEMO_MODEL_CONTEXT="128000")
    site.send(wizard.url("draft_options"), WITH_THE_MODEL)
    eventually(lambda: held.has_begun)

    site.kill(service)

    held.finish.set()
    if service == "worker":
        let_pass(seconds=25)
        assert INTERRUPTED in site.send(wizard.url("draft"))
        site.send(job_url("retry", wizard.draft.run), {})
    site.wait_for("10 cards", wizard.url("draft"))
    drain_queue()
    site.send(wizard.url("preview"), {})
    assert (Lesson.objects.get().deck.items.count(), len(model.requests)) == (10, calls)
