"""What of a deck or lesson is about its owner, and so reaches no reader and no copy."""

from dataclasses import replace
from urllib.parse import urlsplit, urlunsplit

from apps.content import tree
from apps.content.deck_names import parts_of
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, Source
from apps.lessons.creation.values import Provenance

# Anki's tags for a note that its owner keeps forgetting, or has starred.
PROGRESS_TAGS = {"leech", "marked"}


def shared_word(draft: ItemDraft) -> ItemDraft:
    tags = tuple(tag for tag in draft.tags if tag.lower() not in PROGRESS_TAGS)
    return replace(draft, hooks="", tags=tags) if draft.hooks or tags != draft.tags else draft


def name_inside(deck: Deck, original: Deck) -> str:
    """Without the names of the original and of the decks above it."""
    return " › ".join(parts_of(tree.name_inside(deck, original)))


def shared_source(source: Source) -> Provenance:
    """Without the name of the owner's file or recording."""
    return Provenance(source.kind, url=shared_address(source.url))


def shared_address(url: str) -> str:
    """Only the site, if the address has a login or a query: that is where keys are put."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    login, _, site = parts.netloc.rpartition("@")
    path = "/" if login or parts.query else parts.path
    return urlunsplit((parts.scheme, site, path, "", ""))
