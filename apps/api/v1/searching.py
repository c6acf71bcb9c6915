from collections.abc import Callable
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from apps.accounts.http import LearnerRequest
from apps.accounts.models import Learner
from apps.content.access import owned_deck
from apps.content.tree import entries_in_tree
from apps.search.queries import SearchError

from ..errors import InvalidInput
from .paging import Paging, Row


class Search(Paging):
    q: Annotated[
        str,
        Field(pattern=r"^[^\x00]*$", description="A search as in the Library: `tag:verb is:due`."),
    ] = ""
    deck: Annotated[UUID | None, Field(description="Only this deck and those inside it.")] = None


def found_by(
    request: LearnerRequest,
    search: Search,
    find: Callable[[Learner, str, datetime], QuerySet[Row]],
    item_field: str = "pk",
) -> QuerySet[Row]:
    try:
        rows = find(request.user, search.q, timezone.now())
    except SearchError as error:
        raise InvalidInput.in_fields({"q": str(error)}) from error
    if search.deck is None:
        return rows
    entries = entries_in_tree(owned_deck(request, search.deck))
    return rows.filter(**{f"{item_field}__in": entries.values("item")})
