"""Reading what a model writes, which is often right and seldom tidy."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from django.utils.text import Truncator
from pydantic import BeforeValidator, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

Entry = TypeVar("Entry")

MAX_OBJECTS_TRIED = 50
OBJECT_START = re.compile(r'\{\s*"')


def json_objects(reply: str) -> Iterator[str]:
    """The whole, outermost objects in a reply, among any thoughts, chat and code fences."""
    if not reply.lstrip().startswith("{"):
        reply = reply.rpartition("</think>")[2].partition("<think>")[0]
    decoder, position = json.JSONDecoder(strict=False), 0
    for _ in range(MAX_OBJECTS_TRIED):
        if (start := OBJECT_START.search(reply, position)) is None:
            return
        try:
            value, position = decoder.raw_decode(reply, start.start())
            yield json.dumps(value)
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
        except (RecursionError, ValueError):  # Too deep, or a number with too many digits.
            return


def _good_entries(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    kept = []
    for entry in given if isinstance(given, list) else []:
        with suppress(ValidationError):
            kept += validate([entry])
    return kept or validate(given)


Entries = Annotated[list[Entry], WrapValidator(_good_entries)]
"""A list that drops its bad entries. If all are bad it is invalid, since empty means "none"."""


def _keyword(given: Any) -> Any:
    return "_".join(given.lower().strip(" .").split()) if isinstance(given, str) else given


ANY_CASE = BeforeValidator(_keyword)
"""For a choice among keywords: "Not tested" is `not_tested`."""

NULL_IS_EMPTY = BeforeValidator(lambda given: [] if given is None else given)


def clipped(length: int) -> BeforeValidator:
    """For a remark that may be left out, and is still of use when cut short."""

    def clip(given: Any) -> str:
        return Truncator(given.strip()).chars(length) if isinstance(given, str) else ""

    return BeforeValidator(clip)
