import logging
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from . import submissions
from .http import LearnerRequest, own_page
from .locking import learner_lock, locked_learner_id, wait_for_hold
from .storage.faults import note_storage_fault

logger = logging.getLogger(__name__)

# Most holds are shorter. A request that waited longer would tie up one of the few threads.
HOLD_WAIT_SECONDS = 4


class LearnerMiddleware(LoginRequiredMiddleware):
    """Requires a login, unless a view is `login_not_required`, and sets the learner's clock."""

    def __call__(self, request: HttpRequest) -> Any:
        zone = request.user.zone if request.user.is_authenticated else None
        with timezone.override(zone):
            return super().__call__(request)

    def handle_no_permission(  # type: ignore[override]
        self, request: LearnerRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        # After logging in, return to the page that was open: a fragment or a form's target
        # is no place to land.
        if request.htmx:
            login = redirect_to_login(request.htmx.current_url_abs_path or "/")
            return HttpResponseClientRedirect(login.url)
        if request.method == "POST":
            return redirect_to_login(_referring_path(request))
        return super().handle_no_permission(request, view_func)


class LockMiddleware(MiddlewareMixin):
    """Runs a POST's view under the learner's lock, so what it fetches stays so until it ends.

    It calls the view, and so must be the last middleware.
    """

    def process_view(
        self,
        request: LearnerRequest,
        view: Callable[..., HttpResponseBase],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> HttpResponseBase:
        ignores_hold = hasattr(view, "ignores_hold")
        if not ignores_hold and _stays_held(request):
            return _come_back_soon(request)
        learner_id = request.user.pk if _needs_lock(request, view) else None
        lock = learner_lock(learner_id, despite_hold=ignores_hold) if learner_id else nullcontext()
        try:
            with lock:
                act = partial(view, request, *args, **kwargs)
                return _act_once(request, act) if _is_plain_form(request, view) else act()
        except ObjectDoesNotExist as error:
            logger.warning("A row went while %s was at work: %s", view.__name__, error)
            raise Http404 from error


def _stays_held(request: HttpRequest) -> bool:
    learner = request.user
    if not learner.is_authenticated or learner.held_at is None:
        return False
    if not wait_for_hold(learner.pk, seconds=HOLD_WAIT_SECONDS):
        return True
    learner.refresh_from_db()  # A restore changes the profile.
    return False


def _come_back_soon(request: HttpRequest) -> HttpResponseBase:
    """On a 503 the card player keeps its answers, and sends them again."""
    response = render(request, "accounts/held.html", status=HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = "2"
    if request.method == "GET":
        response["Refresh"] = "2"
    return response


def _is_plain_form(request: LearnerRequest, view: Callable[..., HttpResponseBase]) -> bool:
    """HTMX requests are left to their views, since the same one is often meant twice."""
    if request.method != "POST" or request.htmx or not request.user.is_authenticated:
        return False
    return not hasattr(view, "safe_to_repeat") and "csrfmiddlewaretoken" in request.POST


def _act_once(request: LearnerRequest, act: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Under the lock, the claim and the work are one transaction, and fail together."""
    key = submissions.submission_key(request)
    earlier = submissions.claim(learner_id=request.user.pk, key=key, now=timezone.now())
    if earlier and earlier.location:
        return HttpResponseRedirect(earlier.location)
    if earlier:
        messages.info(request, "That was sent already, and Mnemo is still working on it.")
        return HttpResponseRedirect(own_page(_referring_path(request)) or "/")
    try:
        response = act()
    except Exception:
        if locked_learner_id() is None:
            submissions.finish(key=key, location="", now=timezone.now())
        raise
    try:
        submissions.finish(key=key, location=response.get("Location", ""), now=timezone.now())
    except DatabaseError as error:
        # A view that locks itself has committed, perhaps with the last of the room.
        if locked_learner_id() or not note_storage_fault(error):
            raise
    return response


def _needs_lock(request: HttpRequest, view: Callable[..., HttpResponseBase]) -> bool:
    """Django admin writes to other learners, and takes their lock."""
    is_admin = request.resolver_match is not None and request.resolver_match.app_name == "admin"
    if request.method != "POST" or is_admin or hasattr(view, "locks_itself"):
        return False
    request.POST  # noqa: B018 - A body that arrives slowly is read before the lock is taken.
    return True


def _referring_path(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("Referer", "")).path or "/"
    except ValueError:
        return "/"
