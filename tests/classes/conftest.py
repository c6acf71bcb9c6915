import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from apps.classes.models import Work
from apps.practice.models import Exercise
from apps.practice.operations.answers import submit_answer
from apps.practice.operations.sessions import advance
from tests.classes.world import Classroom


class Pupil:
    def __init__(self, member):
        self.member, self.learner, self.client = member, member.learner, Client()
        self.client.force_login(self.learner)

    def today(self):
        return self.client.get("/").text

    def work(self, assignment):
        return Work.objects.get(pupil__learner=self.learner, assignment=assignment)

    def press(self, assignment, **fields):
        return self.client.post(reverse("classes:start", args=[self.work(assignment).uuid]), fields)

    def start(self, assignment):
        return self.learner.sessions.get(uuid=self.press(assignment).url.split("/")[2])

    def answer(self, session, response):
        exercise = advance(session=session, now=timezone.now()).asking
        return submit_answer(exercise=exercise, answer=response, now=timezone.now())

    def practise(self, assignment, **first_answers):
        """Right, but for the first answer to each front that is named."""
        session = self.start(assignment)
        while isinstance(shown := advance(session=session, now=timezone.now()).asking, Exercise):
            prompt, right = (shown.content[side]["text"] for side in ("prompt", "answer"))
            self.answer(session, {"answer": first_answers.pop(prompt, right)})


@pytest.fixture
def room(learner, now):
    return Classroom(learner)


@pytest.fixture
def enrol(room):
    return lambda name: Pupil(*room.add(name))


@pytest.fixture
def ada(enrol):
    return enrol("Ada")
