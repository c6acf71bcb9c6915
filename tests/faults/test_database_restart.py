"""PostgreSQL crashes and comes back. Nobody restarts Mnemo."""

import os
import re
import time
from threading import Event

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.urls import reverse

from apps.accounts.models import Learner
from apps.memory.models import Card, ReviewEvent
from apps.memory.operations.policies import set_deck_policy
from apps.memory.queries import cards_to_move
from apps.memory.schedulers import Rating
from apps.practice.models import Attempt
from tests.drills.scripts import marks, sentence_of, start
from tests.factories import make_deck, numbered_words, review
from tests.faults.postgres import own_postgres
from tests.faults.site import visitor_for
from tests.jobs.scripts import job_url
from tests.serve.processes import eventually
from tests.sessions import KNOWN, answer, current, start_review

pytestmark = pytest.mark.skipif(
    os.environ["DATABASE_URL"].startswith("postgres"),
    reason="brings its own PostgreSQL, so `make test` runs it",
)

ANSWER_PATH = re.compile(r"/study/exercises/[\w-]+/answer/")


@pytest.fixture(scope="module", autouse=True)
def postgres(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), own_postgres() as postgres:
        call_command("migrate", verbosity=0)
        yield postgres
    ContentType.objects.clear_cache()


class Pupil:
    """Answers card after card, and sends an answer again when the page would."""

    def __init__(self, number):
        learner = Learner.objects.create_user(f"{number}@example.com")
        make_deck(learner, numbered_words(500), new_per_day=500)
        self.path = reverse("practice:answer", args=[current(start_review(learner)).uuid])
        self.visitor = visitor_for(learner)
        self.acknowledged, self.refusals = [], []

    def study(self, server, bell):
        while not bell.is_set():
            response = self.visitor.send(server, self.path, KNOWN)
            if response.status == 200:
                self.acknowledged.append(self.path)
                self.path = ANSWER_PATH.search(response.text)[0]
            else:
                self.refusals.append(response)
                time.sleep(0.2)


def test_under_load_every_acknowledged_answer_is_there_once(site, postgres):
    pupils, bell = [Pupil(number) for number in range(10)], Event()

    def each_gives_three_more():
        before = {pupil: len(pupil.acknowledged) for pupil in pupils}
        eventually(lambda: all(len(each.acknowledged) >= before[each] + 3 for each in pupils))

    site.start()
    studies = [site.tabs.submit(pupil.study, site.server, bell) for pupil in pupils]
    try:
        each_gives_three_more()
        site.trap.set('INSERT INTO "practice_judgement"')
        site.trap.caught()
        postgres.crash()
        site.trap.release()
        eventually(lambda: all(pupil.refusals for pupil in pupils))
        postgres.start()
        each_gives_three_more()
    finally:
        bell.set()
    assert [study.exception() for study in studies] == [None] * 10

    refusals = [response for pupil in pupils for response in pupil.refusals]
    assert {response.status for response in refusals} == {503}
    assert "Mnemo will be back shortly" in refusals[0].text
    acknowledged = sorted(path for pupil in pupils for path in pupil.acknowledged)
    stored = Attempt.objects.values_list("exercise__uuid", flat=True)
    assert sorted(reverse("practice:answer", args=[each]) for each in stored) == acknowledged
    assert ReviewEvent.objects.count() == Card.objects.filter(sequence=1).count() == len(stored)


def test_a_verdict_that_the_model_was_working_on_is_kept(site, postgres, track, teacher, thinking):
    session = start(track, prompts=1)
    sentence_of(session)
    teacher.queue(held := thinking(marks()))
    answer(session, {"answer": "Kaffee, bitte."})
    site.start()
    eventually(lambda: held.has_begun)

    postgres.crash()
    eventually(lambda: "The worker cannot reach the database" in site.server.log.read_text())
    postgres.start()

    held.finish.set()
    site.wait_for("The sentence is correct.", session.get_absolute_url())
    assert (len(teacher.requests), ReviewEvent.objects.count()) == (2, 3)


def test_rescheduling_that_was_cut_short_says_so_and_can_be_finished(
    site, postgres, learner, monkeypatch
):
    monkeypatch.setattr("apps.memory.operations.policies.CARDS_A_BATCH", 0)
    deck = make_deck(learner)
    for card in Card.objects.all():
        review(card, Rating.GOOD, deck.created_at)
    set_deck_policy(deck=deck, scheduler="fibonacci", now=deck.created_at)
    site.trap.set('SELECT "content_deck"')
    site.start()
    site.trap.caught()

    postgres.crash()
    postgres.start()

    site.trap.release()
    site.wait_for("3 cards left on the old scheduler", job_url("job", deck))
    site.send(job_url("retry", deck), {})
    site.wait_for("Saved.", job_url("job", deck))
    assert not cards_to_move(deck).exists()
