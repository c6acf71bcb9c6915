"""What the Library's list shows of searching. Put both where its results are swapped in."""

from typing import Any

from django import template
from django.template import RequestContext
from django.utils import timezone

from apps.content.models import Deck

from ..advice import advice_for
from ..errors import SearchError
from ..queries import saved_searches as saved_searches_of
from ..ready_made import READY_MADE
from ..syntax import parse
from ..terms import all_of, deck_term

MAX_SHOWN = 12

register = template.Library()


@register.inclusion_tag("search/_shortcuts.html", takes_context=True)
def saved_searches(
    context: RequestContext, query: str = "", deck: Deck | None = None
) -> dict[str, Any]:
    """Links to ready-made and saved searches, and one that saves this one. It has no form.

    On a deck's page the ready-made ones stay in that deck, and so does a search that is saved.
    """
    query = query.strip()
    try:
        to_save = all_of(deck_term(deck.name), query) if deck and query else query
        parse(to_save)
    except SearchError:
        to_save = ""
    searches = saved_searches_of(context["user"])
    current = next((each for each in searches if each.query == to_save), None)
    shown = searches[:MAX_SHOWN]
    return {
        "path": context.request.path,
        "query": query,
        "to_save": to_save,
        "current": current,
        "searches": [current, *shown] if current and current not in shown else shown,
        "ready_made": READY_MADE,
    }


@register.simple_tag(takes_context=True)
def search_advice(context: RequestContext, query: str, found: int) -> str:
    """A sentence, or nothing, for a search that found so many."""
    return advice_for(context["user"], query, timezone.now(), has_results=bool(found))
