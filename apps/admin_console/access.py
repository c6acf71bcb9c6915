"""The console's lock. Any learner who knows MNEMO_ADMIN_PASSWORD can open it for an hour."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRedirect

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.accounts.models import OPERATOR_EMAIL, Learner

UNLOCKED_FOR = timedelta(hours=1)

View = Callable[..., HttpResponse]


def console_is_on() -> bool:
    return bool(settings.OPERATOR_PASSWORD)


def unlock(request: HttpRequest) -> None:
    request.session.cycle_key()
    request.session["console"] = _signer().sign("unlocked")


def lock(request: HttpRequest) -> None:
    request.session.pop("console", None)


def is_unlocked(request: HttpRequest) -> bool:
    try:
        _signer().unsign(request.session.get("console", ""), max_age=UNLOCKED_FOR)
    except BadSignature:
        return False
    return True


def unlocked_only(view: View) -> View:
    @wraps(view)
    def guarded(request: LearnerRequest, **arguments: Any) -> HttpResponse:
        if not console_is_on():
            raise Http404
        if not is_unlocked(request):
            door = redirect("admin_console:unlock")
            return HttpResponseClientRedirect(door.url) if request.htmx else door
        response = view(request, **arguments)
        add_never_cache_headers(response)
        return response

    return locks_itself(guarded)  # It acts on other learners, and takes their lock.


def managed_learner(learner_id: UUID) -> Learner:
    """The operator's own account follows MNEMO_ADMIN_PASSWORD, and is not changed from here."""
    learners = Learner.objects.filter(forgotten_at=None).exclude(email=OPERATOR_EMAIL)
    return get_object_or_404(learners, uuid=learner_id)


def _signer() -> TimestampSigner:
    # Salted with the password, so that changing it locks every console that is open.
    return TimestampSigner(salt=f"console:{settings.OPERATOR_PASSWORD}")
