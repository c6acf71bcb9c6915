"""`/api/v1/`: its routers, its door and its description."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.security import HttpBearer

from ..access import admit, bearer_secret, check_may_write
from ..addresses import V1
from ..errors import CODES, ApiError, v1_error
from ..limits import REQUESTS_PER_MINUTE
from ..models import Token
from ..reading import invalid, parse_json
from ..tokens.operations import token_for
from . import answers, cards, decks, items, lessons, media, notes

DESCRIPTION = f"""One learner’s decks, cards and answers. Make a token in Settings.

A list comes a page at a time: follow `next` until it is null. Every error has the shape `Error`.
A learner can send {REQUESTS_PER_MINUTE} requests a minute."""

ERROR_PARTS = {
    "code": {"type": "string", "examples": list(CODES.values())},
    "message": {"type": "string", "description": "A sentence for a person."},
    "fields": {"type": "object", "additionalProperties": {"type": "string"}},
}
ERROR = {
    "type": "object",
    "properties": {
        "error": {"type": "object", "properties": ERROR_PARTS, "required": [*ERROR_PARTS]}
    },
    "required": ["error"],
}
ERROR_CONTENT = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
ERROR_RESPONSES = {
    "4XX": {"description": "Refused. Nothing was changed.", "content": ERROR_CONTENT},
    "5XX": {"description": "The server is busy, full or at fault.", "content": ERROR_CONTENT},
}


class BearerToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> Token:
        return self.authenticate(request, bearer_secret(request))

    def authenticate(self, request: HttpRequest, token: str) -> Token:
        found = token_for(token)
        if found is None:
            raise ApiError(
                HTTPStatus.UNAUTHORIZED,
                "Send a token from Settings in the header “Authorization: Bearer …”.",
                headers={"WWW-Authenticate": "Bearer"},
            )
        admit(found, timezone.now())
        if request.method != "GET":
            check_may_write(found)
        request.user = found.owner
        return found


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return parse_json(request.body)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        return _description()


api = Api(
    title="Mnemo",
    version="1",
    description=DESCRIPTION,
    urls_namespace="v1",
    auth=BearerToken(),
    parser=BoundedParser(),
    docs_url=None,  # That page's scripts would come from a CDN.
)
for module in (decks, items, notes, media, cards, answers, lessons):
    api.add_router("", module.router)


@cache
def _description() -> OpenAPISchema:
    """Anyone may ask for it, so it is worked out once."""
    schema = NinjaAPI.get_openapi_schema(api, path_prefix=V1)
    schema["components"]["schemas"]["Error"] = ERROR
    for operations in schema["paths"].values():
        for operation in operations.values():
            operation["responses"] |= ERROR_RESPONSES
    return schema


def _refuse(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case ValidationError():
            return v1_error(invalid(map(_without_source, error.errors)))
        case Http404():
            return v1_error(ApiError(HTTPStatus.NOT_FOUND))
        case HttpError(__cause__=ApiError() as from_parser):
            return v1_error(from_parser)
        case HttpError():
            return v1_error(ApiError(error.status_code))
    return v1_error(error)


def _without_source(problem: dict[str, Any]) -> dict[str, Any]:
    """Ninja begins a path with where the value came from, and in a body with our name for that."""
    source, *path = problem["loc"]
    return problem | {"loc": (path[1:] or ["body"]) if source == "body" else path}


for kind in (ApiError, ValidationError, Http404, HttpError):
    api.add_exception_handler(kind, _refuse)
