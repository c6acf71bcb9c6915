"""What an operator can do. Each is recorded in the transaction that does it."""

from datetime import datetime, timedelta

from axes.utils import reset
from django.conf import settings
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django_q.models import Failure
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner, save_learner
from apps.accounts.sign_ups import pause_sign_ups, resume_sign_ups
from apps.accounts.throttling import Rate
from apps.llm.models import GenerationRun
from apps.llm.operations import retry_run, start_run

from .jobs import CONNECTION_TEST, Call
from .models import Action, Worker

Kind = Action.Kind

GUESSES_BY_A_LEARNER = Rate("console guess by", 5, timedelta(minutes=10))
# Accounts are free, so a limit on each alone would be no limit.
GUESSES_FROM_A_NETWORK = Rate("console guess from", 30, timedelta(minutes=10))
# django-q2 does not keep a failed job's own time limit. No job outside a model's run has more.
RETRY_SECONDS = 240


class TooManyGuessesError(Exception):
    pass


def try_password(*, actor: Learner, password: str, ip: str, now: datetime) -> bool:
    if not (
        GUESSES_BY_A_LEARNER.allows(actor.uuid, now) and GUESSES_FROM_A_NETWORK.allows(ip, now)
    ):
        raise TooManyGuessesError
    is_right = constant_time_compare(password, settings.OPERATOR_PASSWORD)
    Action.objects.create(
        at=now, actor=actor, kind=Kind.UNLOCK if is_right else Kind.WRONG_PASSWORD
    )
    if is_right:
        GUESSES_BY_A_LEARNER.reset(actor.uuid)
    return is_right


def set_password(*, actor: Learner, learner: Learner, password: str, now: datetime) -> None:
    learner.set_password(password)  # Too slow to do inside the write lock.
    with learner_lock(learner.pk):
        save_learner(learner=learner, fields=["password"])
        reset(username=learner.email)
        Action.objects.create(at=now, actor=actor, kind=Kind.SET_PASSWORD, learner=learner)


@transaction.atomic
def remove_learner(*, actor: Learner, learner: Learner, now: datetime) -> None:
    Action.objects.create(at=now, actor=actor, kind=Kind.REMOVE)
    forget_learner(learner=learner, now=now)


@transaction.atomic
def set_sign_ups(*, actor: Learner, paused: bool, now: datetime) -> None:
    if paused:
        pause_sign_ups(now=now)
    else:
        resume_sign_ups()
    Action.objects.create(at=now, actor=actor, kind=Kind.PAUSE if paused else Kind.RESUME)


@transaction.atomic
def settle_failed_job(*, actor: Learner, job_id: str, retry: bool, now: datetime) -> None:
    """Retries or dismisses it. A second click finds nothing to do."""
    job = Failure.objects.select_for_update().filter(pk=job_id).first()
    if job is None:
        return
    job.delete()
    if retry:
        _queue_again(job, now)
    kind = Kind.RETRY if retry else Kind.DISMISS
    Action.objects.create(at=now, actor=actor, kind=kind, job=job.func)


def start_connection_test(*, actor: Learner, now: datetime) -> None:
    with learner_lock(actor.pk):
        start_run(job=CONNECTION_TEST, data=Call(word="lighthouse"), owner=actor, now=now)
        Action.objects.create(at=now, actor=actor, kind=Kind.TEST_MODEL)


def record_beat(*, name: str, now: datetime) -> None:
    Worker.objects.update_or_create(name=name, defaults={"seen_at": now})


def _queue_again(job: Failure, now: datetime) -> None:
    if job.func == "apps.llm.tasks.perform_run":
        # The run was marked as failed too, and the job alone would leave it so.
        for run in GenerationRun.objects.filter(pk=job.args[0]):
            retry_run(run=run, now=now)
    else:
        async_task(job.func, *job.args, timeout=RETRY_SECONDS, **job.kwargs)
