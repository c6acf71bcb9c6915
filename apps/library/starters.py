"""Small ready-made decks, read from `fixtures/starters/`."""

import tomllib
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django.conf import settings

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Deck
from apps.content.queries import deck_named
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items


@dataclass(frozen=True)
class Starter:
    name: str
    front_language: str
    back_language: str
    drafts: list[ItemDraft]


@cache
def starters() -> dict[str, Starter]:
    """Every starter deck, by the stem of its file's name."""
    found = {}
    for path in sorted((settings.FIXTURES_ROOT / "starters").glob("*.toml")):
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        drafts = [ItemDraft(**item) for item in fields.pop("items")]
        found[path.stem] = Starter(**fields, drafts=drafts)
    return found


def add_starter_deck(*, owner: Learner, starter: Starter, now: datetime) -> Deck:
    """Adding it again only restores what is missing."""
    with learner_lock(owner.pk):
        deck = deck_named(owner, starter.name) or create_deck(
            owner=owner,
            name=starter.name,
            front_language=starter.front_language,
            back_language=starter.back_language,
            now=now,
        )
        add_items(deck=deck, drafts=starter.drafts, now=now)
    return deck
