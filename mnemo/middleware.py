"""What holds for every request and response, whichever view they belong to."""

from collections.abc import Callable
from http import HTTPStatus
from itertools import chain, islice

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string

from apps.accounts.storage.faults import close_if_read_only

Handler = Callable[[HttpRequest], HttpResponseBase]


def limit_body(get_response: Handler) -> Handler:
    """Django would write an upload of any size to disk before a form could refuse it."""
    megabytes = settings.MAX_UPLOAD_MEGABYTES
    largest = megabytes * 1024 * 1024 + settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if _declared_length(request) > largest:
            page = render_to_string("413.html", {"megabytes": megabytes})
            return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return get_response(request)

    return middleware


def read_as_utf8(get_response: Handler) -> Handler:
    """A request that names another charset can spell half characters, which no database takes."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware


def start_streams(get_response: Handler) -> Handler:
    """A download that cannot begin gets an error page. Later, its 200 would be on its way."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if isinstance(response, StreamingHttpResponse):
            rest = iter(response)
            response.streaming_content = chain(list(islice(rest, 1)), rest)
        return response

    return middleware


def drop_read_only_connections(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        close_if_read_only()
        return response

    return middleware


def _declared_length(request: HttpRequest) -> int:
    """Django reads no more than this, and nothing if it is not a number."""
    try:
        return int(request.headers.get("Content-Length", ""))
    except ValueError:
        return 0
