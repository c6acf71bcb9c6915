"""A page starts after the last row of the one before, so a row that goes meanwhile skips none."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

from ..errors import InvalidInput
from ..limits import MAX_PAGE_SIZE, PAGE_SIZE
from ..reading import shortened

Row = TypeVar("Row", bound=Model)
Shown = TypeVar("Shown")

MAX_ID = 2**53 - 1


class Paging(BaseModel):
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE_SIZE)] = PAGE_SIZE
    cursor: Annotated[int, Field(ge=0, le=MAX_ID, description="As `next` gives it.")] = 0


class Page(BaseModel, Generic[Shown]):
    count: Annotated[int, Field(description="On all pages together.")]
    next: Annotated[str | None, Field(description="The address of the next page.")]
    results: list[Shown]

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"


def page_of(
    request: HttpRequest, rows: QuerySet[Row], paging: Paging, show: Callable[[Row], object]
) -> dict[str, Any]:
    """The oldest first."""
    _check_query(request, paging)
    found = list(rows.filter(pk__gt=paging.cursor).order_by("pk")[: paging.limit + 1])
    shown = found[: paging.limit]
    return {
        "count": rows.count(),
        "next": _address(request, shown[-1].pk) if len(found) > len(shown) else None,
        "results": list(map(show, shown)),
    }


def page_by_place(
    request: HttpRequest, count: int, paging: Paging, show: Callable[[slice], list[Any]]
) -> dict[str, Any]:
    """For a list that is worked out afresh, where the cursor is a place in it."""
    _check_query(request, paging)
    end = min(paging.cursor + paging.limit, count)
    return {
        "count": count,
        "next": _address(request, end) if end < count else None,
        "results": show(slice(paging.cursor, end)) if paging.cursor < end else [],
    }


def _check_query(request: HttpRequest, paging: Paging) -> None:
    """With a misspelt filter, a list would have everything."""
    known = type(paging).model_fields
    if unknown := next((name for name in request.GET if name not in known), None):
        raise InvalidInput.in_fields({shortened(unknown): f"This list takes {', '.join(known)}."})


def _address(request: HttpRequest, cursor: int) -> str:
    query = request.GET.copy()
    query["cursor"] = str(cursor)
    return request.build_absolute_uri(f"?{query.urlencode()}")
