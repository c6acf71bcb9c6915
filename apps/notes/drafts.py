"""From text that a learner wrote to a note of a stock type."""

from dataclasses import replace

from apps.content.drafts import ItemDraft

from .limits import MAX_GAPS
from .note_types import FIELD_SEPARATOR, NoteType
from .rendering import cloze
from .rendering.errors import RenderError
from .rendering.formatting import as_html
from .rendering.notes import Renderer
from .stock import BASIC, CLOZE, STOCK_TYPES

RENDERERS = {note_type: Renderer(note_type) for note_type in STOCK_TYPES}


def with_gaps(draft: ItemDraft) -> ItemDraft:
    """A card for each gap number in the front, if it has any. Raises `RenderError`."""
    numbers = cloze.numbers_in(draft.front)
    if len(numbers) > MAX_GAPS:
        raise RenderError(f"It has over {MAX_GAPS} differently numbered gaps.")
    if not numbers:
        return draft
    extra = f"{draft.back}\n{draft.notes}".strip()
    return _drawn(draft, CLOZE, [draft.front, extra], sorted(number - 1 for number in numbers))


def with_formulas_and_code(draft: ItemDraft) -> ItemDraft:
    """A front and back that plain text shows well stay as they are. Raises `RenderError`."""
    drawn = _drawn(draft, BASIC, [draft.front, draft.back, draft.notes], [0])
    return drawn if drawn.faces else draft


def _drawn(
    draft: ItemDraft, note_type: NoteType, texts: list[str], ordinals: list[int]
) -> ItemDraft:
    rendered = RENDERERS[note_type].render(
        fields=FIELD_SEPARATOR.join(as_html(text.replace(FIELD_SEPARATOR, " ")) for text in texts),
        tags="",
        decks=dict.fromkeys(ordinals, ""),
        find=lambda name: None,
        origin=draft.origin,
    )
    if rendered.problems:
        raise RenderError(next(iter(rendered.problems.values())))
    return replace(rendered.draft, reading=draft.reading, accepted=draft.accepted, tags=draft.tags)
