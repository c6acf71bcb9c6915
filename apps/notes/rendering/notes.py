"""A note becomes an item, with a face for each card that its front and back do not describe."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from html import escape
from urllib.parse import unquote

from apps.content.drafts import ItemDraft
from apps.content.limits import MAX_TAG_LENGTH, MAX_TAGS, MAX_TEXT_LENGTH
from apps.content.models import Direction

from ..limits import MAX_NOTE_LENGTH, MAX_SIDE_LENGTH
from ..media import MediaFile
from ..note_types import FIELD_SEPARATOR, NoteType
from ..stock import CLOZE, STOCK_TYPES, NoteDraft
from . import cloze
from .cards import QUESTION_AGAIN, Sides, check_question, sides_from
from .errors import RenderError
from .formatting import FindMedia, plain_text, shown
from .styles import SPACED, classes_for, rules_of
from .templates import BLANK
from .variants import has_two_sides, variant_of

MARKUP = re.compile(r"[<&\[\\\u200b]")


@dataclass(slots=True)
class Rendered:
    draft: ItemDraft
    problems: dict[int, str]
    """By ordinal, why a card cannot be shown faithfully."""
    files: dict[str, MediaFile]
    missing: set[str]
    length: int


@dataclass
class _Files:
    """Notes what a note asks for. Some programs write a file's name as in an address."""

    source: FindMedia
    found: dict[str, MediaFile] = field(default_factory=dict)
    missing: set[str] = field(default_factory=set)

    def find(self, written: str) -> MediaFile | None:
        for spelling in (written, unquote(written)):
            name = unicodedata.normalize("NFC", spelling)
            if file := self.source(name):
                self.found[name] = file
                return file
        self.missing.add(name[:200])
        return None


class Renderer:
    """Renders the notes of one type."""

    def __init__(self, note_type: NoteType) -> None:
        self.note_type = note_type
        self.two_sided = has_two_sides(note_type)
        self._rules = rules_of(note_type.css)
        self._is_stock = note_type in STOCK_TYPES
        self._keeps_spaces = SPACED in classes_for(self._rules.get(".card", ""))
        self._plain_sides = lru_cache(maxsize=256)(self._probe)
        self.variant = cache(partial(variant_of, note_type=note_type, two_sided=self.two_sided))

    def has_template(self, ordinal: int) -> bool:
        return (0 if self.note_type.is_cloze else ordinal) < len(self.note_type.templates)

    def render(
        self, *, fields: str, tags: str, decks: Mapping[int, str], find: FindMedia, origin: str
    ) -> Rendered:
        """`decks` has the deck's name for each card's ordinal. A note too long is an error."""
        if self._is_stock:
            return self._render_stock(fields, tags, decks, find, origin)
        if self._keeps_spaces:
            fields = FIELD_SEPARATOR.join(map(_spaced, fields.split(FIELD_SEPARATOR)))
        texts = fields.split(FIELD_SEPARATOR)
        if self.two_sided and len(fields) <= MAX_TEXT_LENGTH and not MARKUP.search(fields):
            texts = [" ".join(text.split()) for text in texts]
            filled = tuple(map(bool, texts))
            if places := self._plain_sides(filled, tuple(decks), bool(tags.strip())):
                front, back = texts[places[0]], texts[places[1]]
                draft = ItemDraft(front, back, tags=tags_in(tags), origin=origin)
                return Rendered(draft, {}, {}, set(), len(fields))
        return self._render(fields, tags, decks, find, origin)

    def _render_stock(
        self, fields: str, tags: str, decks: Mapping[int, str], find: FindMedia, origin: str
    ) -> Rendered:
        """An Extra that is plain text is the item's notes, which search and exports know.

        A text with gaps is listed with all of them hidden, and their answers for its back.
        """
        texts, notes = fields.split(FIELD_SEPARATOR), ""
        if len(texts) == len(self.note_type.fields):
            extra = shown(texts[-1][:MAX_SIDE_LENGTH], rules={}, find=find)
            if extra.is_plain and len(extra.text) <= MAX_TEXT_LENGTH:
                texts[-1], notes = "", extra.text
        rendered = self._render(FIELD_SEPARATOR.join(texts), tags, decks, find, origin)
        drawn = rendered.draft
        front, back = drawn.front, drawn.back
        if self.note_type == CLOZE and (sides := cloze.all_at_once(texts[0])):
            front, back = (plain_text(side)[:MAX_TEXT_LENGTH] for side in sides)
        draft = NoteDraft(
            front or drawn.front,
            back,
            notes=notes,
            tags=drawn.tags,
            origin=origin,
            faces=drawn.faces,
            note_type=self.note_type,
            fields=fields,
        )
        return replace(rendered, draft=draft)

    def _probe(
        self, filled: tuple[bool, ...], ordinals: tuple[int, ...], has_tags: bool
    ) -> tuple[int, int] | None:
        """Which fields are the front and the back, if plain notes of this shape show no more.

        Most notes are plain, and rendering one stand-in for them all saves most of an import.
        """
        texts = [f"field·{index}" if is_filled else "" for index, is_filled in enumerate(filled)]
        fields, decks = FIELD_SEPARATOR.join(texts), dict.fromkeys(ordinals, "deck")
        rendered = self._render(fields, "tag" * has_tags, decks, lambda name: None, "")
        draft = rendered.draft
        if rendered.problems or draft.faces or not {draft.front, draft.back} <= set(texts):
            return None
        return texts.index(draft.front), texts.index(draft.back)

    def _render(
        self, fields: str, tags: str, decks: Mapping[int, str], find: FindMedia, origin: str
    ) -> Rendered:
        texts = fields.split(FIELD_SEPARATOR)
        blanks = [""] * (len(self.note_type.fields) - len(texts))
        own = dict(zip(self.note_type.fields, texts + blanks, strict=False))
        files, cards, problems, length = _Files(find), {}, {}, len(fields)
        for ordinal, deck in decks.items():
            if length > MAX_NOTE_LENGTH:
                raise RenderError(f"With its cards it has over {MAX_NOTE_LENGTH:,} characters.")
            sides = None
            try:
                sides = self._sides(ordinal, own, tags, deck, files.find)
                check_question(sides.question)
            except RenderError as error:
                problems[ordinal] = str(error)
                if sides is None or not sides.question.html:
                    sides = _bare_fields(texts, files.find)
            cards[self.variant(ordinal)] = sides
            length += len(sides.question.html) + len(sides.answer.html)
        draft = _draft(cards, tags, origin)
        return Rendered(draft, problems, files.found, files.missing, length)

    def _sides(
        self, ordinal: int, own: dict[str, str], tags: str, deck: str, find: FindMedia
    ) -> Sides:
        note_type, number = self.note_type, ordinal + 1
        if not self.has_template(ordinal):
            raise RenderError("Its template is not in the package.")
        if note_type.is_cloze and not any(number in cloze.numbers_in(f) for f in own.values()):
            raise RenderError(f"Its text has no gap number {number}.")
        if any("[latex]" in text for text in own.values()):
            raise RenderError("It has a [latex] block, which only LaTeX itself can draw.")
        template = note_type.templates[0 if note_type.is_cloze else ordinal]
        values = {
            "FrontSide": QUESTION_AGAIN,
            "Tags": tags.strip(),
            "Deck": escape(deck),
            "Subdeck": escape(deck.rpartition("::")[2]),
            "Type": note_type.name,
            "Card": template.name,
            "CardFlag": "",
            "CardID": "",
        }
        return sides_from(template, values | own, number, self._rules, find)


def _spaced(text: str) -> str:
    """A field of a type whose whole card keeps its spaces. The template's own are only layout."""
    return f'<div style="white-space: pre-wrap">{text}</div>' if "\n" in text.strip() else text


def _bare_fields(texts: list[str], find: FindMedia) -> Sides:
    """In place of a card that cannot be rendered, so that it can be recognised and mended."""
    first, *rest = [text for text in texts if not BLANK.fullmatch(text)] or [""]
    question, answer = (
        shown(html[:MAX_SIDE_LENGTH], rules={}, find=find) for html in (first, "<br>".join(rest))
    )
    return Sides(question, answer, answer.text)


def _draft(cards: dict[str, Sides], tags: str, origin: str) -> ItemDraft:
    variant, first = next(iter(cards.items()))
    front, back = first.prompt, first.back
    if variant == Direction.REVERSE:
        front, back = back, front
    plain_ways = {Direction.FORWARD.value: (front, back), Direction.REVERSE.value: (back, front)}
    is_ordinary = max(len(front), len(back)) <= MAX_TEXT_LENGTH and all(
        sides.is_plain and plain_ways.get(variant) == (sides.question.text, sides.back)
        for variant, sides in cards.items()
    )
    return ItemDraft(
        front=front[:MAX_TEXT_LENGTH] or "[blank]",
        back=back[:MAX_TEXT_LENGTH],
        tags=tags_in(tags),
        origin=origin,
        faces={} if is_ordinary else {variant: sides.face for variant, sides in cards.items()},
    )


def tags_in(tags: str) -> tuple[str, ...]:
    if not tags:
        return ()
    return tuple(dict.fromkeys(tag[:MAX_TAG_LENGTH] for tag in tags.split()))[:MAX_TAGS]
