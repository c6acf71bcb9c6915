"""Reading what a program sends."""

import re
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from itertools import islice
from typing import Annotated, Any

from pydantic import Field, StringConstraints
from pydantic_core import from_json

from apps.content.limits import MAX_TAG_LENGTH, MAX_TAGS
from apps.notes.limits import MAX_SIDE_LENGTH

from .errors import ApiError, InvalidInput
from .limits import MAX_JSON_VALUES

ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")
MAX_PROBLEMS_LISTED = 20
MAX_QUOTED_LENGTH = 100

Tags = Annotated[
    list[Annotated[str, StringConstraints(max_length=MAX_TAG_LENGTH)]], Field(max_length=MAX_TAGS)
]
FieldsByName = dict[str, Annotated[str, StringConstraints(max_length=MAX_SIDE_LENGTH)]]


def parse_json(body: bytes) -> Any:
    """What it returns is of a bounded size and depth, and has only text that a database takes."""
    if sum(map(body.count, (b",", b"{", b"["))) > MAX_JSON_VALUES:
        message = f"A request can have {MAX_JSON_VALUES:,} commas and opening brackets."
        raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)
    if rb"\u0000" in body and ESCAPED_NUL.search(body):
        raise InvalidInput("Text cannot have the character NUL.")
    try:
        return from_json(body, allow_inf_nan=False, cache_strings=False)
    except ValueError as error:
        raise ApiError(HTTPStatus.BAD_REQUEST, f"The body is not JSON: {error}.") from None


def invalid(problems: Iterable[Mapping[str, Any]]) -> InvalidInput:
    """From pydantic's errors."""
    return InvalidInput.in_fields(
        {
            shortened(".".join(map(str, problem["loc"]))): f"{problem['msg']}."
            for problem in islice(problems, MAX_PROBLEMS_LISTED)
        }
    )


def shortened(text: str) -> str:
    return text if len(text) <= MAX_QUOTED_LENGTH else f"{text[:MAX_QUOTED_LENGTH]}…"
