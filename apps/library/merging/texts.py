"""What a kept item takes from its duplicate: tags, right answers, reading and notes."""

from apps.content.drafts import joined_notes
from apps.content.faces import has_words
from apps.content.limits import MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH, MAX_TAGS, MAX_TEXT_LENGTH
from apps.content.models import Direction, Item
from apps.memory.models import Card
from apps.notes.sources import source_of

from ..changes.tags import AddTags


class CannotMerge(Exception):
    """Something would be lost. The message says what."""


def unite_texts(kept: Item, other: Item, pairs: dict[Card, Card], is_turned_round: bool) -> None:
    """It does not save the item. Raises `CannotMerge`."""
    front, back, fronts, backs = other.front, other.back, other.accepted_fronts, other.accepted
    if is_turned_round:
        front, back, fronts, backs = back, front, backs, fronts
    else:
        kept.choices = list(dict.fromkeys([*kept.choices, *other.choices]))[:MAX_ACCEPTED_ANSWERS]
    if all(card.variant in Direction.values for pair in pairs.items() for card in pair):
        fronts, backs = [*fronts, *_as_answer(front)], [*backs, *_as_answer(back)]
    kept.accepted = _united(kept.accepted, backs, besides=kept.back)
    kept.accepted_fronts = _united(kept.accepted_fronts, fronts, besides=kept.front)
    kept.choices = [choice for choice in kept.choices if choice not in (back, *backs)]
    for card, own_card in pairs.items():
        face = kept.faces.get(own_card.variant)
        if face and (accepted := other.faces.get(card.variant, {}).get("accepted")):
            face["accepted"] = _united(face.get("accepted", []), accepted, besides=face["answer"])

    tags = AddTags(other.tags).changed(kept.tag_list)
    if len(tags) > max(MAX_TAGS, len(kept.tag_list)):
        raise CannotMerge(f"Together they have over {MAX_TAGS} tags. Remove some first.")
    kept.tags, kept.reading = " ".join(tags), kept.reading or other.reading
    if kept.faces and source_of(kept).sides:  # Its notes are drawn from its Extra field.
        kept.hooks = _joined(kept.hooks, "" if other.notes in kept.notes else other.notes)
    else:
        kept.notes = _joined(kept.notes, other.notes)
    kept.hooks = _joined(kept.hooks, other.hooks)


def _as_answer(side: str) -> list[str]:
    """A side that nobody could type is no answer."""
    is_typable = has_words(side) and len(side) <= MAX_ACCEPTED_LENGTH and "\n" not in side
    return [side] if is_typable else []


def _united(own: list[str], more: list[str], *, besides: str) -> list[str]:
    new = (answer for answer in more if answer.casefold() != besides.casefold())
    answers = list(dict.fromkeys([*own, *new]))
    if len(answers) > MAX_ACCEPTED_ANSWERS:
        raise CannotMerge(
            f"Together they have over {MAX_ACCEPTED_ANSWERS} right answers. Remove some first."
        )
    return answers


def _joined(own: str, more: str) -> str:
    text = own if more in own else joined_notes(own, more)
    if len(text) > max(MAX_TEXT_LENGTH, len(own)):
        raise CannotMerge("Together their notes are too long. Shorten them first.")
    return text
