"""Which of an item's cards each of a note's cards is."""

from apps.content.models import Direction

from ..note_types import NoteType, Template
from .errors import RenderError
from .templates import parse, placeholders

DIRECTIONS = tuple(Direction.values)


def has_two_sides(note_type: NoteType) -> bool:
    """Whether its notes are a front and a back, asked one way or both."""
    if note_type.is_cloze or not 1 <= len(note_type.templates) <= len(DIRECTIONS):
        return False
    try:
        (front, back), *others = (fields_shown(each, note_type) for each in note_type.templates)
    except RenderError:
        return False
    return all(asked <= back and front <= answered for asked, answered in others)


def variant_of(ordinal: int, note_type: NoteType, *, two_sided: bool) -> str:
    if two_sided and ordinal < len(DIRECTIONS):
        return DIRECTIONS[ordinal]
    return f"{'cloze' if note_type.is_cloze else 'card'} {ordinal + 1}"


def ordinal_of(variant: str) -> int | None:
    if variant in DIRECTIONS:
        return DIRECTIONS.index(variant)
    number = variant.partition(" ")[2]
    return int(number) - 1 if number.isdecimal() else None


def fields_shown(template: Template, note_type: NoteType) -> tuple[set[str], set[str]]:
    """The fields that the question shows, and those that the answer adds."""
    asked, answered = (
        {each.name for each in placeholders(parse(side)) if each.name in note_type.fields}
        for side in (template.question, template.answer)
    )
    return asked, answered - asked
