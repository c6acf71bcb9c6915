"""Every refusal, and the two shapes in which one is sent."""

from collections.abc import Mapping
from http import HTTPStatus

from django.http import JsonResponse

# For a refusal that has no more to say, such as one made by Django or by other middleware.
MESSAGES: dict[int, str] = {
    400: "The request is damaged, or names a host that this server does not answer to.",
    404: "There is no such route, or you have nothing with that id.",
    405: "This route does not take that method.",
    500: "Something went wrong on the server.",
    503: "The server’s database is away or busy. Try again in a moment.",
    507: "The server has no room to save that. Try again later.",
}
CODES: dict[int, str] = {
    400: "bad_request",
    401: "unauthorised",
    403: "read_only",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    411: "length_required",
    413: "too_large",
    422: "invalid",
    429: "too_many_requests",
    500: "server_error",
    503: "busy",
    507: "no_room",
}


class ApiError(Exception):
    def __init__(
        self,
        status: int,
        message: str = "",
        *,
        fields: Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message or MESSAGES.get(status) or HTTPStatus(status).phrase)
        self.status, self.fields, self.headers = status, dict(fields or {}), dict(headers or {})


class InvalidInput(ApiError):
    def __init__(self, message: str, *, fields: Mapping[str, str] | None = None) -> None:
        super().__init__(HTTPStatus.UNPROCESSABLE_ENTITY, message, fields=fields)

    @classmethod
    def in_fields(cls, fields: Mapping[str, str]) -> "InvalidInput":
        """The first is the message too."""
        name, problem = next(iter(fields.items()))
        return cls(f"{name}: {problem}" if name else problem, fields=fields if name else {})


class ErrorResponse(JsonResponse):
    """An error that is in its shape already."""


def v1_error(error: ApiError) -> ErrorResponse:
    code = CODES.get(error.status, "error")
    body = {"error": {"code": code, "message": str(error), "fields": error.fields}}
    return ErrorResponse(body, status=error.status, headers=error.headers)


def ankiconnect_error(error: ApiError) -> ErrorResponse:
    """With any status but 200, its clients would show the number and not the reason."""
    return ErrorResponse({"result": None, "error": str(error)}, headers=error.headers)
