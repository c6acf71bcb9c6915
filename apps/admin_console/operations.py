"""What an operator can do. Each is recorded in the transaction that does it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from axes.utils import reset
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.crypto import constant_time_compare
from django_q.tasks import async_task

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.operations import expel_learner, save_learner
from apps.accounts.sign_ups import choose_sign_ups
from apps.accounts.throttling import Rate
from apps.jobs.operations import retry_job
from apps.lexicon.jobs import remove_packs, start_adding
from apps.lexicon.models import Pack, PackSettings
from apps.lexicon.records import Languages
from apps.llm.operations import start_run

from .jobs import CONNECTION_TEST, Call
from .models import Action, Worker
from .queue import failed_chores, faulty_jobs

Kind = Action.Kind

GUESSES_BY_A_LEARNER = Rate("console guess by", 5, timedelta(minutes=10))
# Accounts are free, so a limit on each alone would be no limit.
GUESSES_FROM_A_NETWORK = Rate("console guess from", 30, timedelta(minutes=10))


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
    expel_learner(learner=learner, now=now)


@transaction.atomic
def set_sign_ups(*, actor: Learner, is_open: bool, now: datetime) -> None:
    choose_sign_ups(is_open=is_open, now=now)
    Action.objects.create(at=now, actor=actor, kind=Kind.RESUME if is_open else Kind.PAUSE)


def set_inviting(*, actor: Learner, learner: Learner, allowed: bool, now: datetime) -> None:
    learner.may_invite = allowed
    with learner_lock(learner.pk):
        save_learner(learner=learner, fields=["may_invite"])
        kind = Kind.ALLOW_INVITING if allowed else Kind.STOP_INVITING
        Action.objects.create(at=now, actor=actor, kind=kind, learner=learner)


@transaction.atomic
def settle_failed_job(*, actor: Learner, job_id: str, retry: bool, now: datetime) -> bool:
    """Retries or dismisses it. False if it was settled already, by a click or by its learner."""
    name = _settle_chore(job_id, retry) or _settle_learners_job(job_id, retry, now)
    if name:
        kind = Kind.RETRY if retry else Kind.DISMISS
        Action.objects.create(at=now, actor=actor, kind=kind, job=name)
    return bool(name)


def start_connection_test(*, actor: Learner, now: datetime) -> None:
    with learner_lock(actor.pk):
        start_run(job=CONNECTION_TEST, data=Call(word="lighthouse"), owner=actor, now=now)
        Action.objects.create(at=now, actor=actor, kind=Kind.TEST_MODEL)


def add_pack_files(
    *, actor: Learner, languages: Languages, uploads: Sequence[UploadedFile[bytes]], now: datetime
) -> None:
    start_adding(owner_id=actor.pk, languages=languages, uploads=uploads, now=now)
    Action.objects.create(at=now, actor=actor, kind=Kind.ADD_PACK, job=str(languages))


@transaction.atomic
def remove_pack(*, actor: Learner, pack: Pack, now: datetime) -> None:
    """With any successor that is being built from it."""
    remove_packs(Pack.objects.filter(language=pack.language, into=pack.into))
    Action.objects.create(at=now, actor=actor, kind=Kind.REMOVE_PACK, job=str(pack))


@transaction.atomic
def set_pack_settings(*, actor: Learner, chosen: PackSettings, now: datetime) -> None:
    chosen.save()
    Action.objects.create(at=now, actor=actor, kind=Kind.PACK_SETTINGS)


def record_beat(*, name: str, now: datetime) -> None:
    Worker.objects.update_or_create(name=name, defaults={"seen_at": now})


def _settle_chore(job_id: str, retry: bool) -> str:
    chore = failed_chores().select_for_update().filter(pk=job_id).first()
    if chore is None:
        return ""
    chore.delete()
    if retry:
        async_task(chore.func, *chore.args, **chore.kwargs)
    return str(chore.func)


def _settle_learners_job(job_id: str, retry: bool, now: datetime) -> str:
    """Dismissed here, it still shows its learner the failure, and Retry."""
    try:
        found = faulty_jobs().filter(uuid=UUID(job_id))
    except ValueError:
        return ""
    if (job := found.first()) is None:
        return ""
    with learner_lock(job.owner_id):
        if not found.update(fault=""):
            return ""
        if retry:
            retry_job(job=job, now=now)
    return job.task
