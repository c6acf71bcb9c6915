from collections.abc import Iterable
from datetime import datetime

from django.conf import settings
from django.forms import model_to_dict
from django_q.tasks import async_task

from .commands import migration_lock
from .erasure.jobs import drop_jobs
from .erasure.mentions import delete_mentions
from .hooks import notify
from .locking import learner_lock
from .models import OPERATOR_EMAIL, Learner


def forget_learner(*, learner: Learner, now: datetime) -> None:
    """The one way to remove a learner: shuts the account now, and has the worker erase it.

    The e-mail address goes at once, so it can sign up again while the rest is being deleted.
    """
    with learner_lock(learner.pk):
        shut = Learner.objects.filter(pk=learner.pk, forgotten_at=None).update(
            forgotten_at=now,
            is_active=False,
            email=f"{learner.uuid}@forgotten.invalid",
            display_name="",
            password="",
        )
        if shut:
            notify(settings.ON_FORGET, learner_id=learner.pk)
            delete_mentions(learner.email)
            drop_jobs(learner.pk)
            queue_erasure(learner.pk)


def expel_learner(*, learner: Learner, now: datetime) -> None:
    """The operator's removal, after which no invitation that the learner held lets them back."""
    with learner_lock(learner.pk):
        notify(settings.ON_REMOVAL, learner_id=learner.pk)
        forget_learner(learner=learner, now=now)


def save_learner(*, learner: Learner, fields: Iterable[str]) -> None:
    """Only the named fields, or a form that was open would bring back a closed account."""
    with learner_lock(learner.pk):
        values = {name: getattr(learner, name) for name in fields}
        Learner.objects.filter(pk=learner.pk, forgotten_at=None).update(**values)


def queue_erasure(learner_id: int) -> None:
    async_task("apps.accounts.tasks.erase_learner", learner_id)


def set_up_operator() -> None:
    """Gives the operator's account MNEMO_ADMIN_PASSWORD, or shuts it if that is unset.

    It writes only if something has changed, so that Mnemo starts on a database that is full.
    """
    password = settings.OPERATOR_PASSWORD
    if not password:
        if (active := Learner.objects.filter(email=OPERATOR_EMAIL, is_active=True)).exists():
            active.update(is_active=False)
        return
    with migration_lock():
        operator, _ = Learner.objects.get_or_create(email=OPERATOR_EMAIL)
        before = model_to_dict(operator)
        # Hashing the same password afresh would log the operator out at every start.
        if not operator.check_password(password):
            operator.set_password(password)
        operator.is_active = operator.is_staff = operator.is_superuser = operator.may_invite = True
        if model_to_dict(operator) != before:
            operator.save()
