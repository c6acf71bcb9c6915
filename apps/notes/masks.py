"""Notes with masks on a picture, which Anki knows as Image Occlusion notes."""

import re
from typing import NamedTuple

from apps.content.models import Item
from apps.memory.models import Card

from .limits import MAX_GAPS
from .note_types import NoteType
from .rendering import cloze, occlusion
from .rendering.errors import RenderError
from .rendering.variants import ordinal_of
from .sources import Source
from .stock import OCCLUSION

MASKS_FIELD = re.compile(r"\{\{cloze:([^{}]+)\}\}")
PICTURE_FIELD = re.compile(r"""id=["']?image-occlusion-container[^{}]{1,500}\{\{([^{}]+)\}\}""")


class MaskFields(NamedTuple):
    """Positions among a note's fields."""

    masks: int
    picture: int


def mask_fields(note_type: NoteType) -> MaskFields | None:
    """None for another kind of note. Anki translates the fields' names, and lets them be moved."""
    if not (note_type.is_cloze and note_type.templates):
        return None
    found = (each.search(note_type.templates[0].question) for each in (MASKS_FIELD, PICTURE_FIELD))
    names = [match[1] for match in found if match and match[1] in note_type.fields]
    return MaskFields(*map(note_type.fields.index, names)) if len(set(names)) == 2 else None


def from_masks(masks: str, picture: str, front: str, back: str, extra: str) -> Source:
    """The front stands above the picture, and the rest beneath the answer."""
    return Source(OCCLUSION, (masks, picture, front, "<br>".join(filter(None, (back, extra))), ""))


def check_masks(source: Source, *, old: Source) -> None:
    """Raises `RenderError`. An imported note may go on breaking a rule that it came with."""
    if not (places := mask_fields(source.note_type)):
        return
    before = old.texts if old.note_type == source.note_type else ("",) * len(source.texts)
    masks = _masks_in(source.texts[places.masks])
    if not masks:
        raise RenderError("Draw a mask on the picture.")
    if max(len(masks), len(source.gap_ordinals)) > max(
        MAX_GAPS, len(_masks_in(before[places.masks]))
    ):
        raise RenderError(f"A picture can have {MAX_GAPS} masks.")
    if not occlusion.PICTURE.search(source.texts[places.picture]):
        raise RenderError("Masks need a picture.")
    numbers = {number - 1 for gap in masks for number in gap.numbers}
    if source.gap_ordinals - numbers - old.gap_ordinals:
        raise RenderError("A picture with masks cannot have gaps in its text too.")


def _masks_in(text: str) -> list[cloze.Gap]:
    gaps = cloze.gaps_in(cloze.parse(text))
    return [
        gap for gap in gaps if any(gap.numbers) and str(gap.parts[0]).startswith(occlusion.PREFIX)
    ]


def last_mask_number(item: Item) -> int:
    """Cards in the bin count, or a new mask would bring one back with its history."""
    variants = Card.with_bin.filter(item=item).values_list("variant", flat=True)
    return max(((ordinal_of(variant) or 0) + 1 for variant in variants), default=0)
