from datetime import timedelta
from decimal import Decimal

from django.test import Client
from django.utils.html import strip_tags
from django_q.models import Failure
from django_q.tasks import async_task

from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner, set_up_operator
from apps.admin_console.models import Action
from apps.admin_console.operations import record_beat
from apps.llm.caps import use_allowance
from apps.llm.models import GenerationRun
from tests.jobs.scripts import job_url
from tests.scripted_model import http_error
from tests.worker import run_jobs

NEW = "a new and longer phrase"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}


def words(response):
    return " ".join(strip_tags(response.text).split())


def failed_job(now, func, *args):
    return Failure.objects.create(
        id="a" * 32, func=func, args=args, kwargs={}, started=now, stopped=now, success=False
    )


def test_learners_are_found_by_part_of_an_address_or_name(console, other_learner):
    Learner.objects.create_user("ana@example.com", display_name="Ana Brother")

    def found(text):
        return [
            each.email for each in console.get("/console/learners/", {"q": text}).context["page"]
        ]

    assert found("OTHER") == ["ana@example.com", "other@example.com"]
    assert found("%") == found("\0") == []


def test_a_reset_password_works_at_once_despite_a_lock_out(console, other_learner):
    theirs = Client()
    for _ in range(5):
        theirs.post("/login/", {"username": "other@example.com", "password": "wrong"})
    console.post(f"/console/learners/{other_learner.uuid}/password/", NEW_TWICE)
    assert theirs.post("/login/", {"username": "other@example.com", "password": NEW}).url == "/"
    record = words(console.get("/console/record/"))
    assert "learner@example.com set a new password for other@example.com" in record


def test_a_removed_learner_leaves_no_name_in_the_record(console, other_learner):
    console.post(f"/console/learners/{other_learner.uuid}/password/", NEW_TWICE, follow=True)
    console.post(f"/console/learners/{other_learner.uuid}/remove/", follow=True)
    before_the_worker = words(console.get("/console/record/"))
    run_jobs()
    assert words(console.get("/console/record/")) == before_the_worker
    assert "set a new password for someone since removed" in before_the_worker
    assert "learner@example.com removed a learner" in before_the_worker
    assert Learner.objects.get().email == "learner@example.com"


def test_the_record_outlives_whoever_acted(console, learner, now):
    forget_learner(learner=learner, now=now)
    run_jobs()
    assert list(Action.objects.values_list("kind", "actor")) == [("unlock", None)]


def test_the_operators_account_cannot_be_removed(console):
    set_up_operator()
    operator = Learner.objects.get(email="admin@localhost")
    assert console.post(f"/console/learners/{operator.uuid}/remove/").status_code == 404


def test_sign_ups_are_paused_and_opened(console):
    console.post("/console/sign-ups/", {"pause": ""})
    assert Client().get("/signup/").status_code == 403
    console.post("/console/sign-ups/")
    assert Client().get("/signup/").status_code == 200


def test_a_deployment_is_by_invitation_until_it_is_opened(console, settings):
    settings.LISTENS_ON_LOOPBACK = False
    assert "Sign-ups are by invitation" in console.get("/console/learners/").text
    assert "Sign-ups are open" in console.post("/console/sign-ups/", follow=True).text
    assert Client().get("/signup/").status_code == 200


def test_the_console_does_not_claim_to_overrule_the_variable(console, settings):
    settings.SIGN_UPS_OPEN = True
    page = console.post("/console/sign-ups/", {"pause": ""}, follow=True).text
    assert "Nothing has changed, because MNEMO_SIGN_UPS is set" in page
    assert "Require an invitation" not in page


def test_a_learner_is_let_invite_and_stopped(console, other_learner):
    url = f"/console/learners/{other_learner.uuid}/inviting/"
    console.post(url, {"allow": ""})
    assert Learner.objects.get(may_invite=True) == other_learner
    console.post(url)
    assert not Learner.objects.filter(may_invite=True).exists()
    assert "allowed invitations by other@example.com" in words(console.get("/console/record/"))


def test_the_days_allowance_is_shown_and_when_it_is_used_up(console, learner, settings, now):
    use_allowance(learner, now)
    page = words(console.get("/console/model/"))
    assert ("1 of 2,000 calls" in page, "used up" in page) == (True, False)
    settings.MODEL_INSTANCE_CAP = 1
    assert "It is used up" in console.get("/console/model/").text


def test_the_worker_counts_as_running_for_a_minute_after_its_beat(console, now, time_machine):
    record_beat(name="here", now=now)
    async_task("math.floor", 1.5)
    assert "1 running Waiting 1 In progress 0 Failed 0" in words(console.get("/console/"))
    time_machine.shift(timedelta(seconds=61))
    assert "Not running" in words(console.get("/console/"))


def test_two_clicks_on_retry_run_a_job_once(console, now, tmp_path):
    job = failed_job(now, "os.mkdir", str(tmp_path / "proof"))
    assert "os.mkdir" in console.get("/console/").text
    for _ in range(2):
        console.post(f"/console/jobs/{job.id}/", {"retry": ""})
    assert run_jobs() == 1
    assert (tmp_path / "proof").exists()


def test_a_dismissed_job_is_not_run(console, now):
    console.post(f"/console/jobs/{failed_job(now, 'math.floor', 1.5).id}/")
    assert (Failure.objects.count(), run_jobs()) == (0, 0)


def test_a_failed_connection_test_says_why_and_can_be_retried(console, model, now):
    model.queue(http_error(401), {"echo": "lighthouse"})
    console.post("/console/model/test/")
    run_jobs()
    run = GenerationRun.objects.get(failure="bad_key")
    assert "refused the key" in words(console.get("/console/model/"))

    console.post(job_url("retry", run))
    run_jobs()
    assert "The connection works" in words(console.get("/console/model/"))


def test_calls_are_summed_by_day_and_by_learner(console, learner, other_learner, now):
    for owner, days_ago in [(learner, 0), (other_learner, 0), (other_learner, 1), (learner, 31)]:
        at = now - timedelta(days=days_ago)
        owner.runs.create(
            queued_at=at, started_at=at, input_tokens=600, output_tokens=50, cost=Decimal("0.25")
        )
    page = words(console.get("/console/model/"))
    assert "Mon 2 Mar 2 0 1,200 100 0.5000 Sun 1 Mar 1 0 600 50 0.2500" in page
    assert "other@example.com 2 0 1,200 100 0.5000 learner@example.com 1 0 600 50 0.2500" in page
    assert "Mon 2 Mar 1 0 600" in words(console.get("/console/model/", {"q": learner.email}))
