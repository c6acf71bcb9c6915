"""Editing the active set."""

import re

from apps.content import limits, tree
from apps.content.drafts import ItemDraft
from apps.content.models import Direction, Item
from apps.content.operations import accept_answer
from apps.memory.operations.binning import remove_items
from apps.memory.operations.items import add_items
from apps.memory.operations.restoring import restore
from apps.memory.sides import Side
from apps.search.queries import find_items
from apps.search.terms import every_word

from ..replies import Line, Refusal, line, named
from .base import Turn, plain

MOST_NAMESAKES_LISTED = 10


def add(turn: Turn, argument: str) -> list[Line]:
    deck, draft = turn.deck, _draft(plain(argument))
    added = add_items(deck=deck, drafts=[draft], now=turn.now)
    item = Item.objects.get(pk=added.item_ids[0])
    # The learner may have had the word already, without these alternatives.
    for alternative in draft.accepted:
        accept_answer(item=item, direction=Direction.FORWARD, answer=alternative)
    also = (" (also ", named(", ".join(item.accepted), item.back_language), ")")
    opening = "Added: " if added.items else "Already in the set: "
    return [line(opening, *pair(item), *(also if item.accepted else ()))]


def remove(turn: Turn, argument: str) -> list[Line]:
    deck, wanted = turn.deck, plain(argument)
    if not wanted:
        raise Refusal("Which card? Send “study remove SOURCE”.")
    source, target = _sides(wanted)
    alike = find_items(deck.owner, every_word(source), turn.now)
    candidates = list(alike.filter(id__in=tree.entries_in_tree(deck).values("item")).order_by("id"))
    found = _called(candidates, wanted, "") or _called(candidates, source, target)
    if not found:
        raise Refusal("There is no card “", named(wanted), "” in “", named(deck.name), "”.")
    if len(found) > 1 and not target:
        choices = (line("study remove ", *pair(item)) for item in found[:MOST_NAMESAKES_LISTED])
        return [line("Several cards have that source. Say which:"), *choices]
    items = Item.objects.filter(pk=found[0].pk)
    turn.conversation.removal = remove_items(deck=deck, items=items, now=turn.now)
    return [
        line("Removed: ", *pair(found[0])),
        line("It is in the bin. “study undo” brings it back.", tone="aside"),
    ]


def undo(turn: Turn, argument: str) -> list[Line]:
    entry = turn.conversation.removal
    if entry is None or entry.emptied:
        raise Refusal("There is no removal to undo. The bin is in the Library.")
    item = Item.with_bin.get(entries__bin_entry=entry)
    notes = restore(entry=entry, now=turn.now)
    turn.conversation.removal = None
    return [line("Restored: ", *pair(item)), *(line(note, tone="aside") for note in notes)]


def pair(item: Item) -> tuple[Side, str, Side]:
    return named(item.front, item.front_language), " = ", named(item.back, item.back_language)


def _sides(text: str) -> tuple[str, str]:
    """A sign with spaces around it goes first, so that “E=mc²” can be a source."""
    sign = next((sign for sign in (" = ", "=", "＝") if sign in text), "=")
    source, _, target = text.partition(sign)
    return source.strip(), target.strip()


def _draft(text: str) -> ItemDraft:
    source, answers = _sides(text)
    target, *others = (answer.strip() for answer in re.split("[|｜]", answers))
    accepted = tuple(dict.fromkeys(each for each in others if each and each != target))
    if not (source and target):
        raise Refusal("Write SOURCE = TARGET, as in “study add car = Auto | Wagen”.")
    if max(len(source), len(target)) > limits.MAX_TEXT_LENGTH:
        raise Refusal(f"Each side can have {limits.MAX_TEXT_LENGTH:,} characters at most.")
    longest = max(map(len, accepted), default=0)
    if len(accepted) > limits.MAX_ACCEPTED_ANSWERS or longest > limits.MAX_ACCEPTED_LENGTH:
        raise Refusal(
            f"A card can have {limits.MAX_ACCEPTED_ANSWERS} alternatives "
            f"of {limits.MAX_ACCEPTED_LENGTH} characters at most."
        )
    return ItemDraft(source, target, accepted=accepted)


def _called(items: list[Item], source: str, target: str) -> list[Item]:
    """Case is ignored unless it tells entries apart, as with “essen” and “Essen”."""
    found = [
        item
        for item in items
        if plain(item.front).casefold() == source.casefold()
        and target.casefold() in ("", plain(item.back).casefold())
    ]
    return [item for item in found if plain(item.front) == source] or found
