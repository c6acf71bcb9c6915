"""A form that arrives twice acts once, and the repeat is sent where the first was.

No form needs an id of its own: Django masks the CSRF token afresh for every page that it renders.
"""

import hashlib
import time
from datetime import datetime, timedelta

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from .locking import View, learner_lock
from .models import Submission

REMEMBERED_FOR = timedelta(hours=1)
# By then, the process that took it has died.
ABANDONED_AFTER = timedelta(minutes=2)
MAX_WAIT_SECONDS = 15
POLL_SECONDS = 0.1


def safe_to_repeat(view: View) -> View:
    """For a view that knows a repeat itself, and so need not wait for one that died halfway."""
    vars(view)["safe_to_repeat"] = True
    return view


def submission_key(request: HttpRequest) -> str:
    """The same for the same fields and files, sent from the same page to the same address."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, digest.hexdigest()))
    sent = (request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files)
    return salted_hmac("submission", ascii(sent), algorithm="sha256").hexdigest()


def claim(*, learner_id: int, key: str, now: datetime) -> Submission | None:
    """None if the caller is to act, and then `finish`. Otherwise the earlier submission.

    It waits for one that is still at work. If that takes too long, it has no `location`.
    """
    stop_at = time.monotonic() + MAX_WAIT_SECONDS
    while True:
        with learner_lock(learner_id):
            earlier = Submission.objects.filter(key=key, expires_at__gt=now).first()
            if earlier is None:
                Submission.objects.filter(key=key).delete()
                Submission.objects.create(
                    owner_id=learner_id, key=key, expires_at=now + ABANDONED_AFTER
                )
                return None
        if earlier.location or time.monotonic() >= stop_at:
            return earlier
        time.sleep(POLL_SECONDS)


def finish(*, key: str, location: str, now: datetime) -> None:
    """A form that led nowhere was refused or failed, and may be tried again."""
    submission = Submission.objects.filter(key=key)
    if location:
        submission.update(location=location, expires_at=now + REMEMBERED_FOR)
    else:
        submission.delete()
