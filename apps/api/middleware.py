"""What holds for every request under /api/, whichever part of Mnemo answers or refuses it."""

from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from apps.notes.uploads.files import MAX_MEGABYTES

from .addresses import ANKICONNECT, MEDIA, ROOT
from .errors import ApiError, ErrorResponse, ankiconnect_error, v1_error
from .limits import MAX_ANKICONNECT_MEGABYTES

Handler = Callable[[HttpRequest], HttpResponseBase]

# Any site may call: it gets nothing without a token, which no browser adds by itself.
CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "Retry-After"}
PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, *",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}
KEPT_HEADERS = ("Allow", "Content-Range", "Retry-After")
MEGABYTE = 1_000_000
CHUNK_BYTES = 64 * 1024


def api_middleware(get_response: Handler) -> Handler:
    """It comes first, so that it sees the pages and redirects of all other middleware."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not f"{request.path_info}/".startswith(ROOT):
            return get_response(request)
        request.COOKIES = {}
        # Only a process that is asked for the API loads it, which spares the others its memory.
        request.urlconf = "apps.api.urls"
        try:
            response = _respond(request, get_response)
        except ApiError as error:
            response = ankiconnect_error(error) if _is_ankiconnect(request) else v1_error(error)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        for name, value in CORS.items():
            response[name] = value
        return response

    return middleware


def _respond(request: HttpRequest, get_response: Handler) -> HttpResponseBase:
    if request.method == "OPTIONS" and (
        _is_ankiconnect(request) or "Access-Control-Request-Method" in request.headers
    ):
        return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=PREFLIGHT)
    if settings.SECURE_SSL_REDIRECT and not request.is_secure():
        raise ApiError(HTTPStatus.BAD_REQUEST, "Use this address with https://.")
    _check_length(request)
    response = get_response(request)
    if response.status_code < HTTPStatus.BAD_REQUEST or isinstance(response, ErrorResponse):
        return response
    headers = {name: response[name] for name in KEPT_HEADERS if name in response}
    raise ApiError(response.status_code, headers=headers)


def _is_ankiconnect(request: HttpRequest) -> bool:
    return f"{request.path_info}/".startswith(ANKICONNECT)


def _check_length(request: HttpRequest) -> None:
    try:
        length = int(request.headers.get("Content-Length", ""))
    except ValueError:
        if "Transfer-Encoding" in request.headers:  # Django would read none of it.
            raise ApiError(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.") from None
        return
    most = _max_bytes(request)
    if length > most:
        _discard_body(request, most=5 * most)
        message = f"A request to this route can have {most // MEGABYTE} MB."
        raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


def _max_bytes(request: HttpRequest) -> int:
    if _is_ankiconnect(request):
        return MAX_ANKICONNECT_MEGABYTES * MEGABYTE
    if request.path_info == MEDIA and request.method == "POST":
        return MAX_MEGABYTES * MEGABYTE + CHUNK_BYTES  # With room for the form round the file.
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def _discard_body(request: HttpRequest, *, most: int) -> None:
    """A client that is cut off while it sends reports that, and not the reply."""
    with suppress(OSError):
        for _ in range(most // CHUNK_BYTES):
            if not request.read(CHUNK_BYTES):
                return
