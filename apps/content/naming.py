"""Which names a learner may give a deck. A new name may also move it, with all beneath it."""

from . import tree
from .deck_names import SEPARATOR, joined, name_key, names_above, parent_name, parts_of
from .limits import MAX_DECK_DEPTH, MAX_DECK_NAME_LENGTH
from .models import Deck
from .queries import first_named, word_decks


class DeckNameError(Exception):
    """Its message is for the learner."""


def check_name(deck: Deck, name: str) -> None:
    """`deck` is as it is stored, or is not saved yet."""
    name = joined(parts_of(name)) if deck.is_in_tree else name.strip()
    if not name:
        raise DeckNameError("Give the deck a name.")
    if deck.is_in_tree:
        _check_room(deck, name)
        _check_place(deck, name)
    elif SEPARATOR in name:
        raise DeckNameError("A language’s deck cannot go inside another deck.")
    if namesake := first_named(word_decks(deck.owner).exclude(pk=deck.pk), name):
        where = " It is archived." if namesake.archived else ""
        raise DeckNameError(f"You already have a deck called “{namesake}”.{where}")


def _check_room(deck: Deck, name: str) -> None:
    beneath = tree.beneath(deck).values_list("name", flat=True) if deck.pk else []
    for each in (name, *(name + old[len(deck.name) :] for old in beneath)):
        which = "The name" if each == name else f"The name of “{parts_of(each)[-1]}”, inside it,"
        if len(each) > MAX_DECK_NAME_LENGTH:
            raise DeckNameError(
                f"{which} would have {len(each):,} characters with those of the decks above it. "
                f"The most is {MAX_DECK_NAME_LENGTH}."
            )
        if len(parts_of(each)) > MAX_DECK_DEPTH:
            raise DeckNameError(f"Decks can go {MAX_DECK_DEPTH} deep at most.")


def _check_place(deck: Deck, name: str) -> None:
    above = [name_key(each) for each in names_above(name)]
    if deck.pk and name_key(deck.name) in above:
        raise DeckNameError(f"“{deck}” cannot go inside itself, or inside a deck that it holds.")
    if above and above[-1] != parent_name(deck.name).casefold() and not deck.archived:
        for archived in tree.tree_decks(deck.owner_id).filter(archived=True).order_by("name"):
            if archived.name.casefold() in above:
                raise DeckNameError(f"“{archived}” is archived. Bring it back first.")
