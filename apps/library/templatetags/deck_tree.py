"""A deck's place in the tree, for its own page."""

from typing import Any

from django import template
from django.template import RequestContext
from django.utils import timezone

from apps.content import tree
from apps.content.models import Deck
from apps.leitner.deck_counts import deck_counts
from apps.leitner.workload import Workload

from ..deck_tree import DeckTree

register = template.Library()


@register.inclusion_tag("library/tree/_trail.html")
def deck_trail(deck: Deck) -> dict[str, Any]:
    """Links to the Library and to each deck above it."""
    return {"above": tree.above(deck)}


@register.inclusion_tag("library/tree/_inside.html")
def decks_inside(deck: Deck) -> dict[str, Any]:
    if not tree.beneath(deck).exists():
        return {}
    counts = deck_counts(Workload(deck.owner, timezone.now()))
    return {"branches": DeckTree(counts).inside(deck.pk)}


@register.inclusion_tag("library/tree/_archived.html", takes_context=True)
def archived_notice(context: RequestContext, deck: Deck) -> dict[str, Any]:
    """It has a form, so put it in none."""
    parent = tree.above(deck).filter(archived=True).first() if deck.archived else None
    return {"deck": deck, "parent": parent, "next": context.request.path}
