"""Tags that any page may use."""

from dataclasses import dataclass
from functools import cache

from django import template
from django.conf import settings
from django.template import RequestContext
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

HUES = 6

register = template.Library()


@dataclass(frozen=True)
class Place:
    label: str
    icon: str
    url: str
    is_current: bool


@register.simple_tag(takes_context=True)
def places(context: RequestContext, *, in_corner: bool = False) -> list[Place]:
    """The navigation. A route belongs to the place that lists its name, or else its app."""
    match = context.request.resolver_match
    label_of = {
        route: label
        for label, _, routes in (*settings.PLACES, *settings.CORNERS)
        for route in routes
    }
    current = match and (label_of.get(match.view_name) or label_of.get(match.app_name))
    return [
        Place(label, icon, reverse(routes[0]), is_current=label == current)
        for label, icon, routes in (settings.CORNERS if in_corner else settings.PLACES)
    ]


@register.filter
def hue(pk: int) -> str:
    """The class that gives a deck or the like its colour. Those made in a row all differ."""
    return f"hue-{pk % HUES}"


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"></use></svg>',
        static("images/icons.svg"),
        name,
    )
