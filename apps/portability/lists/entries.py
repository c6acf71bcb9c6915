"""Turns each row of a list into an item, or says why it cannot be one."""

import re
from collections.abc import Iterable
from itertools import repeat

from apps.content.drafts import ItemDraft
from apps.content.limits import (
    MAX_ACCEPTED_ANSWERS,
    MAX_ACCEPTED_LENGTH,
    MAX_READING_LENGTH,
    MAX_TAG_LENGTH,
    MAX_TAGS,
    MAX_TEXT_LENGTH,
)
from apps.content.spreadsheets import unguarded
from apps.notes.rendering.errors import RenderError

from ..outcomes import Progress, Skipped
from .anki_text import Notes
from .header import Parts
from .shapes import KANA
from .table import Role, Row, Table

_ROWS_A_STEP = 5_000
_DRAFT_ROLES = Role.FRONT, Role.BACK, Role.READING, Role.ACCEPTED, Role.NOTES, Role.TAGS, Role.TOPIC
_ROOM = "A card can have {} {} of up to {} characters."
_SPREADSHEET_ERRORS = {"#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#ERROR!"}


def read_entries(
    table: Table, parts: Parts, roles: list[Role], progress: Progress
) -> tuple[list[ItemDraft], list[int], list[Skipped]]:
    """The drafts, the number of each one's row, and the rows that give none."""
    columns = [_texts(parts.body, roles, role) for role in _DRAFT_ROLES]
    header = parts.header.cells if parts.header else None
    drafts, numbers, skipped, notes = [], [], [], Notes(table)
    for done, (row, *texts) in enumerate(zip(parts.body, *columns, strict=True)):
        if done % _ROWS_A_STEP == 0:
            progress(f"Checked {done:,} of {len(parts.body):,} rows", done / len(parts.body))
        try:
            draft = notes.of(_draft(texts, table))
        except RenderError as error:
            skipped.append(Skipped(_where(row, table), str(error)))
            continue
        problem = "It repeats the header." if row.cells == header else _problem(draft, table)
        if problem:
            skipped.append(Skipped(_where(row, table), problem))
        else:
            drafts.append(draft)
            numbers.append(row.number)
    return drafts, numbers, skipped


def _texts(rows: list[Row], roles: list[Role], role: Role) -> Iterable[str]:
    """What each row has in that role. Several columns make a line each."""
    places = [place for place, each in enumerate(roles) if each == role]
    columns = [map(unguarded, map(Row.cell, rows, repeat(place))) for place in places]
    if len(columns) > 1:
        return ("\n".join(filter(None, cells)) for cells in zip(*columns, strict=True))
    return columns[0] if columns else repeat("", len(rows))


def _draft(texts: list[str], table: Table) -> ItemDraft:
    front, back, reading, accepted, notes, tags, topics = texts
    if not front:
        # Japanese lists leave the kanji empty for words that are written in kana.
        front, reading = (reading, "") if KANA.search(reading) else ("", reading)
    further = _split(accepted, "\n" if table.own_export else "[\n;|]")
    return ItemDraft(front, back, reading, further, notes, _tags(tags, topics, table))


def _tags(tags: str, topics: str, table: Table) -> tuple[str, ...]:
    if not (tags or topics):
        return table.declared.tags
    always_spaces = table.own_export or table.declared.anki
    between = "[\n,;]" if not always_spaces and re.search("[,;]", tags) else r"\s"
    return tuple(
        dict.fromkeys((*table.declared.tags, *_split(topics, "\n"), *_split(tags, between)))
    )


def _split(text: str, between: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(between, text)))) if text else ()


def _problem(draft: ItemDraft, table: Table) -> str:
    if not draft.front:
        return "It has no front."
    if not draft.back:
        return "It has no back."
    if not (table.own_export or _SPREADSHEET_ERRORS.isdisjoint((draft.front, draft.back))):
        return "A spreadsheet error stands in place of the text."
    return _excess(draft)


def _excess(draft: ItemDraft) -> str:
    if max(len(draft.front), len(draft.back), len(draft.notes)) > MAX_TEXT_LENGTH:
        return f"Its front, back or notes are over {MAX_TEXT_LENGTH:,} characters."
    if len(draft.reading) > MAX_READING_LENGTH:
        return f"Its reading is over {MAX_READING_LENGTH} characters."
    if draft.accepted and _exceeds(draft.accepted, MAX_ACCEPTED_ANSWERS, MAX_ACCEPTED_LENGTH):
        return _ROOM.format(MAX_ACCEPTED_ANSWERS, "accepted answers", MAX_ACCEPTED_LENGTH)
    if draft.tags and _exceeds(draft.tags, MAX_TAGS, MAX_TAG_LENGTH):
        return _ROOM.format(MAX_TAGS, "tags", MAX_TAG_LENGTH)
    return ""


def _exceeds(values: tuple[str, ...], most: int, longest: int) -> bool:
    return len(values) > most or max(map(len, values)) > longest


def _where(row: Row, table: Table) -> str:
    return f"{table.unit} {row.number}"
