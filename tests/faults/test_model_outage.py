"""With the model down or hanging, every wait ends and the learner has a way on."""

import socket

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from apps.llm.models import GenerationRun
from apps.memory.models import ReviewEvent
from tests.drills.scripts import marks, sentence_of, start
from tests.factories import make_deck
from tests.faults.site import WITH_THE_MODEL
from tests.lessons.world import PROSE
from tests.serve.processes import eventually
from tests.sessions import KNOWN, answer, current, start_review

pytestmark = pytest.mark.one_database


@pytest.fixture
def dead_end():
    """A port of ours that refuses connections or, once it listens, takes them and says nothing."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield port


@pytest.mark.parametrize(
    ("hangs", "message"),
    [(False, "could not reach the AI model"), (True, "took too long to answer")],
    ids=["down", "hanging"],
)
def test_a_learner_carries_on_without_it(site, dead_end, track, teacher, wizard, hangs, message):
    session = start(track, prompts=2)
    wizard.give("text", PROSE)
    exercise, page = sentence_of(session), session.get_absolute_url()
    if hangs:
        dead_end.listen()
    url = f"http://127.0.0.1:{dead_end.getsockname()[1]}/v1"
    site.start(OPENAI_BASE_URL=url, MNEMO_MODEL_TIMEOUT="0.5" if hangs else "")

    site.send(reverse("practice:answer", args=[exercise.uuid]), {"answer": "Kaffee, bitte."})
    assert "Kaffee, bitte." in strip_tags(site.wait_for(message, page))
    site.send(reverse("drills:own_verdict", args=[exercise.uuid]), {})
    assert ReviewEvent.objects.count() == 2  # The grammar, and the one word that was used.

    another = start(track)
    site.wait_for(message, another.get_absolute_url())
    assert "Your answer" in site.send(reverse("drills:built_in", args=[another.uuid]), {})

    site.send(wizard.url("draft_options"), WITH_THE_MODEL)
    site.wait_for(message, wizard.url("draft"))
    assert "6 cards" in site.send(wizard.url("skip_model"), {})
    assert not GenerationRun.objects.filter(status__in=["queued", "running"]).exists()


def test_cards_are_reviewed_while_the_model_holds_both_workers(site, track, teacher, thinking):
    make_deck(track.owner)
    sessions = [start(track, prompts=1) for _ in range(2)]
    for session in sessions:
        sentence_of(session)
    teacher.queue(*(held := [thinking(marks()), thinking(marks())]))
    for session in sessions:
        answer(session, {"answer": "Kaffee, bitte."})
    site.start()
    eventually(lambda: all(each.has_begun for each in held))

    card = current(start_review(track.owner))
    site.send(reverse("practice:answer", args=[card.uuid]), KNOWN)
    assert ReviewEvent.objects.count() == 1

    for each, session in zip(held, sessions, strict=True):
        each.finish.set()
        assert "Kaffee, bitte." in strip_tags(site.send(session.get_absolute_url()))
    eventually(lambda: ReviewEvent.objects.count() == 7)
