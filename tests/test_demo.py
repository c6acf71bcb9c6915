from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from apps.llm.models import GenerationRun
from tests.worker import run_jobs


def test_the_demo_learner_logs_in_to_a_day_of_work(client, db, model, other_learner):
    other_learner.email = "demo@example.com"
    other_learner.save()
    output = StringIO()
    call_command("demo", stdout=output)
    printed = dict(line.split(": ") for line in output.getvalue().splitlines())
    assert printed["Email"] == "demo2@example.com"

    login = {"username": printed["Email"], "password": printed["Password"]}
    today = client.post("/login/", login, follow=True).text
    for shown in (
        "-day streak",
        "Exam in 10 days",
        "French",
        "German: tricky verbs",
        "Greek",
        "Hope",
    ):
        assert shown in today
    run_jobs()
    assert "Le chat du boulanger" in client.get(reverse("reader:shelf")).text
    assert "kennen" in client.get("/mistakes/").text
    assert not GenerationRun.objects.exists()
    call_command("verify")


def test_the_class_demo_has_pupils_who_have_answered(db, client, monkeypatch):
    monkeypatch.setattr("mnemo.demo.classroom.PUPILS", 3)
    call_command("demo", "--class", stdout=(output := StringIO()))
    said = dict(line.split(": ") for line in output.getvalue().splitlines())
    client.post("/login/", {"username": said["Email"], "password": said["Password"]})
    rows = client.get(said["Class"]).context["page"]
    assert [row.graded > 0 for row in rows] == [True] * 3
