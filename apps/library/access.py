"""The Library changes words. Tidbits and grammar are changed on their own pages."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest
from apps.content.models import Item
from apps.memory.models import Card
from apps.memory.queries import merged_card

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
