"""Anki's text export: the `#` lines at its top, and the HTML, gaps and formulas in its cells."""

import re
from dataclasses import replace

from apps.content.drafts import ItemDraft
from apps.content.limits import MAX_TEXT_LENGTH
from apps.notes.drafts import with_formulas_and_code, with_gaps
from apps.notes.rendering import formatting
from apps.notes.rendering.errors import RenderError

from ..outcomes import UnusableFileError
from .table import Declared, Role, Row, Table, tidy

_KEYS = {"separator", "html", "columns", "tags", "deck", "notetype", "if matches"}
_COLUMN_ROLES = {
    "guid column": Role.IGNORE,
    "notetype column": Role.IGNORE,
    "deck column": Role.TOPIC,
    "tags column": Role.TAGS,
}
_MARKS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}

SOUND = re.compile(r"\[sound:[^\[\]\n]*\]")
# Exports from before 2022 have no `#` lines, but Anki's editor leaves these traces.
EDITOR_HTML = re.compile(r"\w(?:&nbsp;|<br ?/?>\w|</(?:div|span|b|i)>)")
_FORMULA_OR_CODE = re.compile(r"\\[(\[]|\[\$|\n[ \t]")

MAX_DRAWN_LENGTH = 100_000_000
"""Characters in all the cards of a list that have gaps, formulas or code."""


def declarations(lines: list[str]) -> Declared:
    """Reads `#key:value` lines. Unknown keys are ignored, as Anki ignores them."""
    pairs = (line.removeprefix("#").partition(":") for line in lines if line[1:2] != " ")
    values = {key.lower(): value for key, _, value in pairs}
    if not values.keys() & (_KEYS | _COLUMN_ROLES.keys()):
        return Declared()
    separator = values.get("separator", "")
    mark = _MARKS.get(_setting(separator).lower(), separator[:1])
    columns = {role_key: _setting(values.get(role_key, "")) for role_key in _COLUMN_ROLES}
    names = values.get("columns", "")
    return Declared(
        separator=mark,
        anki=True,
        html=_setting(values.get("html", "")).lower() == "true",
        deck=_setting(values.get("deck", "")),
        tags=tuple(_setting(values.get("tags", "")).split()),
        names=re.split(re.escape(mark) if mark else "[\t;,|]", names) if names else [],
        roles={
            int(number) - 1: _COLUMN_ROLES[key]
            for key, number in columns.items()
            if re.fullmatch("[1-9][0-9]?", number)
        },
    )


def with_deck_of(rows: list[Row], declared: Declared) -> Declared:
    """A deck column that names one deck throughout names the list. Several become tags."""
    for column, role in declared.roles.items():
        if role == Role.TOPIC and len({row.cell(column) for row in rows}) == 1:
            roles = declared.roles | {column: Role.IGNORE}
            return replace(declared, deck=rows[0].cell(column), roles=roles)
    return declared


def _setting(value: str) -> str:
    """A spreadsheet pads these lines with separators, as it does any short row."""
    return value.strip(" \t,;")


def plain_text(markup: str) -> str:
    if "<" not in markup and "&" not in markup:
        return markup
    return tidy(formatting.plain_text(markup if "<" in markup else markup.replace("\n", "<br>")))


class Notes:
    """Makes a note of each row with gaps and, from Anki or Markdown, with formulas or code."""

    def __init__(self, table: Table) -> None:
        self._table, self._length = table, 0

    def of(self, draft: ItemDraft) -> ItemDraft:
        """Raises `RenderError` for a row that cannot be shown."""
        if self._table.own_export:
            return draft
        has_gaps = "{{c" in draft.front
        is_marked_up = self._table.declared.anki or self._table.declared.markdown
        is_drawn = is_marked_up and _FORMULA_OR_CODE.search(draft.front + draft.back)
        if not (has_gaps or is_drawn):
            return draft
        if max(len(draft.front), len(draft.back) + len(draft.notes)) > MAX_TEXT_LENGTH:
            raise RenderError(
                f"Its front, or its back and notes, are over {MAX_TEXT_LENGTH:,} characters."
            )
        note = with_gaps(draft)
        if is_drawn and draft.front and draft.back and not note.faces:
            note = with_formulas_and_code(draft)
        self._length += sum(len(str(face)) for face in note.faces.values())
        if self._length > MAX_DRAWN_LENGTH:
            raise UnusableFileError(
                "This list makes too much text for one import. Split it in parts."
            )
        return note
