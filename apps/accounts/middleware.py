import logging
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from . import submissions
from .http import LearnerRequest, own_page
from .locking import learner_lock

logger = logging.getLogger(__name__)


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


class SubmissionMiddleware(MiddlewareMixin):
    """Answers the repeat of a learner's plain form as the first was, without calling its view.

    HTMX requests are left to their views, since the same one is often meant twice, as Next is.
    """

    def process_view(
        self, request: LearnerRequest, view: object, *_: object
    ) -> HttpResponseBase | None:
        if request.method != "POST" or request.htmx or not request.user.is_authenticated:
            return None
        if hasattr(view, "safe_to_repeat") or "csrfmiddlewaretoken" not in request.POST:
            return None
        key = submissions.submission_key(request)
        earlier = submissions.claim(learner_id=request.user.pk, key=key, now=timezone.now())
        if earlier is None:
            vars(request)["submission_key"] = key
            return None
        if earlier.location:
            return HttpResponseRedirect(earlier.location)
        messages.info(request, "That was sent already, and Mnemo is still working on it.")
        return HttpResponseRedirect(own_page(_referring_path(request)) or "/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if key := vars(request).get("submission_key"):
            submissions.finish(key=key, location=response.get("Location", ""), now=timezone.now())
        return response


class LockMiddleware(MiddlewareMixin):
    """Runs a POST's view under the learner's lock, so what it fetches stays so until it ends.

    It calls the view, and so must be the last middleware.
    """

    def process_view(
        self,
        request: HttpRequest,
        view: Callable[..., HttpResponseBase],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> HttpResponseBase:
        learner_id = request.user.pk if _needs_lock(request, view) else None
        try:
            with learner_lock(learner_id) if learner_id else nullcontext():
                return view(request, *args, **kwargs)
        except ObjectDoesNotExist as error:
            logger.warning("A row went while %s was at work: %s", view.__name__, error)
            raise Http404 from error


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
