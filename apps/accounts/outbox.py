"""The server's half of a device's outbox (static/js/offline/outbox.js).

A kept request names its learner in a header. The device forgets it only on a reply that says
`stored` or `refused`, which no proxy's error page or stranger's server would.
"""

from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import quote
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from .models import Learner

LEARNER = "Mnemo-Learner"
OUTCOME = "Mnemo-Outcome"
REASON = "Mnemo-Reason"
TIME = "Mnemo-Time"
REASONS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "It is too large, or was damaged on the way.",
    HTTPStatus.NOT_FOUND: "What it is about no longer exists.",
}
MAX_REASON_LENGTH = 300

Handler = Callable[[HttpRequest], HttpResponse]


def refused(reason: str) -> HttpResponse:
    return as_refusal(JsonResponse({"reason": reason}, status=HTTPStatus.BAD_REQUEST), reason)


def as_refusal(response: HttpResponse, reason: str) -> HttpResponse:
    response[REASON] = quote(reason[:MAX_REASON_LENGTH])
    return response


def outbox_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        sender = request.headers.get(LEARNER)
        if sender is None:
            return get_response(request)
        if sender != str(getattr(request.user, "uuid", None)):
            outcome = "login" if _has_account(sender) else "erased"
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED, headers={OUTCOME: outcome})
        response = get_response(request)
        if REASON not in response and response.status_code in REASONS:
            as_refusal(response, REASONS[response.status_code])
        if REASON in response:
            response[OUTCOME] = "refused"
        elif response.status_code < HTTPStatus.MULTIPLE_CHOICES:
            response[OUTCOME] = "stored"
        response[TIME] = timezone.now().isoformat()
        return response

    return middleware


def _has_account(uuid: str) -> bool:
    try:
        return Learner.objects.filter(uuid=UUID(uuid), forgotten_at=None).exists()
    except ValueError:
        return False
