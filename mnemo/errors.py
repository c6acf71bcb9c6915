"""Error pages that name their cause. Given the request, they would ask who is logged in."""

import sys
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from apps.accounts import outbox
from apps.accounts.storage.faults import StorageFault, note_storage_fault
from apps.material.files.values import LESSON
from apps.portability.forms import MAX_PASTED_LENGTH

# What static/js/page.js shows when an HTMX request fails.
PROBLEM = "Mnemo-Problem"
CHUNK_BYTES = 64 * 1024


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if fault := note_storage_fault(error):
        return _no_room(request, fault)
    if not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    # A database that is away or busy is a 503, which tells the page to send its answer again.
    page = render_to_string("503.html")
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": "5"})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    limit = _limit_passed(exception)
    if not limit:
        return defaults.bad_request(request, exception)
    _discard_body(request)
    context = {"limit": limit}
    if isinstance(exception, RequestDataTooBig):
        context |= {
            "list_length": f"{MAX_PASTED_LENGTH:,}",
            "lesson_length": f"{LESSON.characters:,}",
        }
    page = render_to_string("too_much.html", context)
    response = HttpResponse(page, status=HTTPStatus.BAD_REQUEST, headers={PROBLEM: quote(limit)})
    return outbox.as_refusal(response, limit)


def _limit_passed(exception: Exception) -> str:
    match exception:
        case RequestDataTooBig():
            most = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1_000_000} MB of text"
        case TooManyFieldsSent():
            most = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
        case TooManyFilesSent():
            most = f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files"
        case _:
            return ""
    return f"A form can send {most} at most."


def _no_room(request: HttpRequest, fault: StorageFault) -> HttpResponse:
    _discard_body(request)
    is_form = request.method == "POST"
    page = render_to_string("507.html", {"cause": fault.value, "is_form": is_form})
    advice = " What you typed is still here: try again later." if is_form else ""
    headers = {
        "Retry-After": "30",
        outbox.OUTCOME: fault.slug,
        PROBLEM: quote(fault.value + advice),
    }
    return HttpResponse(page, status=HTTPStatus.INSUFFICIENT_STORAGE, headers=headers)


def _discard_body(request: HttpRequest) -> None:
    """Half an upload would keep the disk full, and a browser that is cut off shows no reply."""
    for handler in request.upload_handlers:
        with suppress(OSError):
            handler.upload_interrupted()
    with suppress(OSError):
        while request.read(CHUNK_BYTES):
            pass
