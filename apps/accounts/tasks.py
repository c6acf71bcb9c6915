import time
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from .erasure.jobs import drop_jobs
from .erasure.mentions import delete_web_sessions
from .erasure.rows import delete_batch, rows_of
from .hooks import notify
from .locking import learner_lock
from .models import Learner
from .operations import queue_erasure
from .pauses import with_pauses

SECONDS_A_JOB = 20


def erase_learner(learner_id: int) -> None:
    """Deletes for a while, then queues itself for the rest.

    It keeps no place: what is left to do is what is left in the database, and the learner's own
    row goes last. So it can be repeated, or taken up again after a crash.
    """
    if not Learner.objects.filter(pk=learner_id, forgotten_at__isnull=False).exists():
        return
    stop_at = time.monotonic() + SECONDS_A_JOB
    with learner_lock(learner_id):  # A request that was under way may have added something.
        notify(settings.ON_FORGET, learner_id=learner_id)
    for rows in rows_of(learner_id):
        for _ in with_pauses(iter(partial(_erase_batch, learner_id, rows), 0)):
            if time.monotonic() > stop_at:
                queue_erasure(learner_id)
                return
    drop_jobs(learner_id)
    delete_web_sessions(learner_id)
    _erase_batch(learner_id, Learner.objects.filter(pk=learner_id))


def _erase_batch(learner_id: int, rows: QuerySet[Any]) -> int:
    try:
        with learner_lock(learner_id):
            return delete_batch(rows)
    except Learner.DoesNotExist:  # Another delivery of the job has finished it.
        return 0


def send_reset_link(learner_id: int, site: str) -> None:
    learner = Learner.objects.filter(pk=learner_id, is_active=True).first()
    if learner is None:
        return
    uid = urlsafe_base64_encode(str(learner.pk).encode())
    token = default_token_generator.make_token(learner)
    link = site + reverse("accounts:choose_password", args=[uid, token])
    text = render_to_string("accounts/reset_link.txt", {"link": link})
    send_mail("Choose a new Mnemo password", text, None, [learner.email])
