"""AnkiConnect's protocol: one address, with the action and the token in a JSON body."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from http import HTTPStatus
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from ..access import admit, bearer_secret, check_may_write
from ..errors import ApiError, InvalidInput, ankiconnect_error
from ..limits import MAX_NOTES_AND_CARDS
from ..models import Token
from ..reading import invalid, parse_json
from ..tokens.operations import token_for
from .actions import ACTIONS, VERSION
from .params import Call, Multi, Params

P = TypeVar("P", bound=Params)

LAST_BARE_VERSION = 4
# AnkiConnect's manual has one spelling, and its replies the other.
PERMISSION = {"permission": "granted", "requireApiKey": True, "requireApikey": True}
NO_KEY = "valid api key must be provided"
LARGE_BYTES = 1_000_000
MAX_SECONDS_TO_WAIT = 10

_large_body = threading.Lock()


@require_http_methods(["GET", "POST"])
def ankiconnect(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return JsonResponse({"apiVersion": f"AnkiConnect v.{VERSION}"})
    try:
        with _call_in(request) as call:
            reply = _reply(call, call.key or bearer_secret(request))
    except ApiError as error:
        return ankiconnect_error(error)
    return JsonResponse(reply, safe=False, json_dumps_params={"ensure_ascii": False})


@contextmanager
def _call_in(request: HttpRequest) -> Iterator[Call]:
    """A large body waits on disk for its turn, since acting on it takes several times its size."""
    with SpooledTemporaryFile(LARGE_BYTES) as file:
        copyfileobj(request, file)
        with _turn() if file.tell() > LARGE_BYTES else nullcontext():
            file.seek(0)
            yield _checked(Call, parse_json(file.read()))


@contextmanager
def _turn() -> Iterator[None]:
    if not _large_body.acquire(timeout=MAX_SECONDS_TO_WAIT):
        message = "Mnemo is busy with other large requests. Try again in a moment."
        raise ApiError(HTTPStatus.SERVICE_UNAVAILABLE, message)
    try:
        yield
    finally:
        _large_body.release()


def _reply(call: Call, secret: str) -> Any:
    if call.action == "requestPermission":
        return _wrapped(call, PERMISSION | {"version": VERSION})
    if (token := token_for(secret)) is None:
        raise ApiError(HTTPStatus.UNAUTHORIZED, NO_KEY)
    admit(token, timezone.now())
    if call.action != "multi":
        _check_size([call])
        return _wrapped(call, _act(call, token))
    calls = _checked(Multi, call.params).actions
    _check_size(calls)
    return _wrapped(call, [_inner_reply(each, token, secret) for each in calls])


def _inner_reply(call: Call, token: Token, secret: str) -> Any:
    """Each action of a `multi` succeeds or fails alone. It need not repeat the key."""
    try:
        if call.key not in ("", secret):
            raise ApiError(HTTPStatus.UNAUTHORIZED, NO_KEY)
        return _wrapped(call, _act(call, token))
    except ApiError as error:
        return {"result": None, "error": str(error)}


def _act(call: Call, token: Token) -> Any:
    if (action := ACTIONS.get(call.action)) is None:
        raise InvalidInput("unsupported action")
    if action.writes:
        check_may_write(token)
    return action.run(token.owner, _checked(action.takes, call.params), timezone.now())


def _wrapped(call: Call, result: Any) -> Any:
    """Yomitan asks for version 2, and takes any reply with an `error` key for a failure."""
    return result if call.version <= LAST_BARE_VERSION else {"result": result, "error": None}


def _checked(params: type[P], values: Any) -> P:
    try:
        return params.model_validate(values)
    except ValidationError as error:
        raise invalid(error.errors(include_input=False)) from None


def _check_size(calls: list[Call]) -> None:
    lists = (call.params.get(name) for call in calls for name in ("notes", "cards"))
    if sum(len(each) for each in lists if isinstance(each, list)) > MAX_NOTES_AND_CARDS:
        message = f"A request can name {MAX_NOTES_AND_CARDS:,} notes and cards."
        raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
