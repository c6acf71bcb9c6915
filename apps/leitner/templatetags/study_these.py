"""The controls that lead to Study these. Given a deck and a search, they mean what is in both."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import RequestContext
from django.urls import reverse

from apps.content.models import Deck

register = template.Library()


@register.inclusion_tag("leitner/_study_these.html")
def study_these(
    *, deck: Deck | None = None, query: str = "", label: str = "Study these", tone: str = "primary"
) -> dict[str, Any]:
    """A link. `tone` holds its classes as a button, such as "small quiet"."""
    return {"url": _address("leitner:study_these", deck, q=query), "label": label, "tone": tone}


@register.inclusion_tag("leitner/_study_ticked.html", takes_context=True)
def study_ticked(
    context: RequestContext,
    *,
    deck: Deck | None = None,
    query: str = "",
    label: str = "Study these",
    tone: str = "",
) -> dict[str, Any]:
    """A button for a list's form, which has items' UUIDs as `ticked`, and may have `everything`."""
    url = _address("leitner:study_ticked", deck, q=query, next=context.request.get_full_path())
    return {"url": url, "label": label, "tone": tone}


def _address(route: str, deck: Deck | None, **more: str) -> str:
    fields = {"deck": deck and deck.uuid} | more
    return f"{reverse(route)}?{urlencode({name: each for name, each in fields.items() if each})}"
