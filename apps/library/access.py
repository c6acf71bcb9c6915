"""The Library changes words. Tidbits and grammar are changed on their own pages."""

from datetime import datetime
from uuid import UUID

from django.core.exceptions import BadRequest
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest
from apps.content.access import deck_in_query
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.queries import merged_card

from .browsing.listing import Listing
from .forms.browser import ListingForm
from .models import Replacement
from .queries import words_of


def owned_word(request: LearnerRequest, item_id: UUID) -> Item:
    return get_object_or_404(words_of(request.user), uuid=item_id)


def owned_card(request: LearnerRequest, card_id: UUID) -> Card:
    return get_object_or_404(request.user.cards, uuid=card_id)


def owned_card_with_bin(request: LearnerRequest, card_id: UUID) -> Card:
    """A device that was offline cannot know that its card has been merged or binned."""
    cards = Card.with_bin.filter(owner=request.user).exclude(bin_entry__emptied=True)
    merged = merged_card(request.user, card_id)
    return get_object_or_404(cards, uuid=merged.uuid if merged else card_id)


def owned_replacement(request: LearnerRequest, replacement_id: UUID) -> Replacement:
    return get_object_or_404(request.user.replacements, uuid=replacement_id)


def listing_in_query(request: LearnerRequest, now: datetime) -> Listing:
    """The items that a tool's address names. One that cannot be read is refused, not widened."""
    form = ListingForm(request.GET)
    if not form.is_valid():
        raise BadRequest
    query, ticked = form.cleaned_data["q"], tuple(form.cleaned_data["ticked"])
    return Listing(request.user, now, query, deck_in_query(request), ticked or None)
