import pytest
from django.urls import reverse

from apps.lessons.models import Draft
from tests.jobs.scripts import job_about
from tests.worker import run_jobs


class Wizard:
    """Goes through the wizard as a learner does. Each step returns the page that follows."""

    def __init__(self, client):
        self.client = client

    @property
    def draft(self):
        return Draft.objects.latest("id")

    def url(self, name):
        return reverse(f"lessons:{name}", args=[self.draft.uuid])

    def page(self):
        return self.client.get(self.url("draft"), follow=True).text

    def post(self, name, **fields):
        self.client.post(self.url(name), fields)
        run_jobs()
        return self.page()

    @property
    def job(self):
        return job_about(self.draft.awaited_run or self.draft)

    def press(self, button):
        self.client.post(reverse(f"jobs:{button}", args=[self.job.uuid]))
        run_jobs()
        return self.page()

    def give(self, kind, material, name=""):
        self.client.post(reverse("lessons:new"), {"kind": kind, kind: material, "name": name})
        run_jobs()
        return self.page()

    def choose(self, **fields):
        usual = {"form": self.draft.form, "goal": "understand", "minutes": 5, "hints": "once"}
        return self.post("draft_options", **usual | fields)

    def row(self, index, **fields):
        origin = self.draft.content.tidbits[index].origin
        return self.client.post(f"{self.url('preview_tidbit')}?origin={origin}", fields).text

    def revise(self, lesson, text, **fields):
        url = reverse("lessons:revise", args=[lesson.deck.uuid])
        self.client.post(url, {"text": text, **fields})
        run_jobs()
        return self.page()

    def save(self):
        self.post("preview")
        return self.draft.lesson


@pytest.fixture
def wizard(learner_client):
    return Wizard(learner_client)
