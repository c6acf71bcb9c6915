"""What is written in the editor: a note type, and the HTML of each of its fields."""

import re
from dataclasses import dataclass, replace
from html import unescape

from apps.content.models import Item

from .drafts import RENDERERS
from .limits import MAX_GAPS
from .note_types import FIELD_SEPARATOR, NoteType, checksum
from .placing import with_sides
from .rendering import cloze
from .rendering.errors import RenderError
from .rendering.formatting import FindMedia, as_html, plain_text
from .rendering.notes import Rendered, Renderer
from .stock import BASIC, CLOZE, OCCLUSION, STOCK_TYPES

ORIGIN_PREFIX = "note:"
LINES = re.compile(r"(?>[^<]|<br>)*+")
# A fixed space between two words is meant as one. Others only keep HTML from closing up.
SPACING = re.compile(r"(?<!\S)\xa0|\xa0(?!\S)")


@dataclass(frozen=True)
class Source:
    note_type: NoteType
    texts: tuple[str, ...]

    @property
    def fields(self) -> str:
        return FIELD_SEPARATOR.join(text.replace(FIELD_SEPARATOR, "") for text in self.texts)

    @property
    def gap_ordinals(self) -> set[int]:
        texts = self.texts if self.note_type.is_cloze else ()
        return {number - 1 for text in texts for number in cloze.numbers_in(text)}

    @property
    def sides(self) -> tuple[str, ...] | None:
        """Its front, back and extra, unless its type has other fields than those."""
        return (*self.texts, "")[:3] if self.note_type in (BASIC, CLOZE) else None


def from_sides(front: str, back: str, extra: str) -> Source:
    """Under a front with gaps, the back is extra too. Raises `RenderError`."""
    if cloze.numbers_in(back) or cloze.numbers_in(extra):
        raise RenderError("Gaps can be only in the first field.")
    numbers = cloze.numbers_in(front)
    if len(numbers) > MAX_GAPS:
        raise RenderError(f"There is room for {MAX_GAPS} differently numbered gaps.")
    if numbers:
        return Source(CLOZE, (front, "<br>".join(filter(None, (back, extra)))))
    return Source(BASIC, (front, back, extra))


def source_of(item: Item) -> Source:
    """The item's note, if it has one, with what has been changed here without it."""
    if item.pk and hasattr(item, "note"):
        note_type, fields = item.note.note_type.note_type, item.note.fields
        if item.faces or note_type not in STOCK_TYPES:
            if not item.faces:
                variants = list(item.cards.values_list("variant", flat=True))
                fields = with_sides(Renderer(note_type), fields, item, variants)
            texts = fields.split(FIELD_SEPARATOR) + [""] * len(note_type.fields)
            return Source(note_type, tuple(texts[: len(note_type.fields)]))
    return Source(BASIC, tuple(map(as_html, (item.front, item.back, item.notes))))


def draw(
    source: Source, *, tags: str, decks: dict[int, str], find: FindMedia, origin: str
) -> Rendered:
    """As `Renderer.render`, but a plain front and back keep their spaces and blank lines."""
    renderer = RENDERERS.get(source.note_type) or Renderer(source.note_type)
    rendered = renderer.render(
        fields=source.fields, tags=tags, decks=decks, find=find, origin=origin
    )
    draft = rendered.draft
    if source.note_type == BASIC and not draft.faces:
        front, back, notes = map(_as_text, source.texts)
        draft = replace(draft, front=front, back=back, notes=notes)
    is_ours = source.note_type in (*STOCK_TYPES, OCCLUSION)
    if is_ours and (not origin or origin.startswith(ORIGIN_PREFIX)):
        # Items are told apart by their words, but two with the same words may differ in a picture.
        key = f"{ORIGIN_PREFIX}{checksum(source.fields)}" if rendered.files else ""
        draft = replace(draft, origin=key)
    return replace(rendered, draft=draft)


def _as_text(html: str) -> str:
    html = html.replace(FIELD_SEPARATOR, "")
    if not LINES.fullmatch(html):
        return plain_text(html)
    return SPACING.sub(" ", unescape(html.replace("<br>", "\n"))).strip()
