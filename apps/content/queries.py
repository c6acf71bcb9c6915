from django.db.models import QuerySet

from apps.accounts.models import Learner

from .deck_names import SEPARATOR, name_key
from .models import Deck, Item


def word_decks(owner: Learner) -> QuerySet[Deck]:
    """The decks of words and flashcards, vocabulary areas included."""
    decks = Deck.objects.filter(owner=owner).exclude(kind__in=Deck.WITH_OWN_SESSIONS)
    return decks.order_by("name", "id")


def deck_named(owner: Learner, name: str) -> Deck | None:
    return first_named(word_decks(owner), name) if name.strip() else None


def decks_called(owner: Learner, name: str) -> list[Deck]:
    """The deck of that full name or, failing that, those whose names end with it as a path."""
    if deck := deck_named(owner, name):
        return [deck]
    ending = SEPARATOR + name_key(name)
    return [deck for deck in word_decks(owner) if deck.name.casefold().endswith(ending)]


def first_named(decks: QuerySet[Deck], name: str) -> Deck | None:
    """SQLite ignores case in ASCII only, so other spellings are compared here."""
    if deck := decks.filter(name=name).first():
        return deck
    wanted = {name.strip().casefold(), name_key(name)}
    found = [pk for pk, each in decks.values_list("id", "name") if each.casefold() in wanted]
    return decks.filter(id__in=found).first()


def tags_of(items: QuerySet[Item]) -> list[str]:
    rows = items.exclude(tags="").order_by().values_list("tags", flat=True).distinct()
    return sorted({tag for row in rows for tag in row.split()}, key=str.casefold)
