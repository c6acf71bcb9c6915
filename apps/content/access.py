from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .media import with_contents
from .models import Deck, Item, Media
from .queries import word_decks


def owned_deck(request: LearnerRequest, deck_id: UUID) -> Deck:
    return get_object_or_404(request.user.decks, uuid=deck_id)


def owned_word_deck(request: LearnerRequest, deck_id: UUID) -> Deck:
    return get_object_or_404(word_decks(request.user), uuid=deck_id)


def deck_in_query(request: LearnerRequest) -> Deck | None:
    """The word deck that `?deck=` names, if it names one."""
    if not request.GET.get("deck"):
        return None
    try:
        return owned_word_deck(request, UUID(request.GET["deck"]))
    except ValueError:
        raise Http404 from None


def owned_item(request: LearnerRequest, item_id: UUID) -> Item:
    return get_object_or_404(request.user.items, uuid=item_id)


def owned_media(request: LearnerRequest, digest: UUID) -> Media:
    return get_object_or_404(with_contents(request.user.media.all()), digest=digest)
