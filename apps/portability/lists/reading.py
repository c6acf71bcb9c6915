"""Reads a word list: the one entry to this package."""

from dataclasses import dataclass

from apps.content.drafts import ItemDraft
from apps.material.decoding import NotTextError, decode

from ..outcomes import Progress, Skipped, UnusableFileError, no_progress
from .cards.layouts import LAYOUTS
from .columns import describe, guess_roles
from .e_readers import SQLITE, read_e_reader_words
from .entries import read_entries
from .header import Parts, divide
from .headings import is_header
from .languages import guess_language
from .office import is_office_file, read_office_file
from .table import Choices, Role, Table
from .text import read_text


@dataclass(frozen=True)
class WordList:
    """Each row of `parts.body` is in either `drafts` or `skipped`."""

    table: Table
    parts: Parts
    names: list[str]
    roles: list[Role]
    front_language: str
    back_language: str
    drafts: list[ItemDraft]
    numbers: list[int]
    """Of the row of each draft."""
    skipped: list[Skipped]


def read_list(
    data: bytes,
    choices: Choices | None = None,
    *,
    limit: int | None = None,
    progress: Progress = no_progress,
    into: str = "en",
) -> WordList:
    """`limit` reads only that many rows, for a preview. Missing meanings are put `into`."""
    choices = choices or Choices()
    table = _read_table(data, choices, limit, into)
    if not table.rows:
        raise UnusableFileError("There is nothing in this list.")
    parts = _divide(table, choices.header)
    columns = describe(parts.header.cells if parts.header else table.declared.names, parts.body)
    roles = guess_roles(columns, _fixed_roles(table, choices))
    holders = dict(zip(roles, columns, strict=True))
    front, back = holders.get(Role.FRONT), holders.get(Role.BACK)
    drafts, numbers, skipped = read_entries(table, parts, roles, progress)
    return WordList(
        table=table,
        parts=parts,
        names=[column.name for column in columns],
        roles=roles,
        front_language=guess_language(front, reading=holders.get(Role.READING)) if front else "",
        back_language=guess_language(back) if back else "",
        drafts=drafts,
        numbers=numbers,
        skipped=skipped,
    )


def _read_table(data: bytes, choices: Choices, limit: int | None, into: str) -> Table:
    if data.startswith(SQLITE):
        return read_e_reader_words(data, choices, limit, into)
    if is_office_file(data):
        return read_office_file(data, choices, limit)
    try:
        return read_text(decode(data), choices, limit)
    except NotTextError as error:
        raise UnusableFileError(str(error)) from error


def _fixed_roles(table: Table, choices: Choices) -> dict[int, Role]:
    moved = {Role.FRONT, Role.BACK, Role.READING}.intersection(choices.roles.values())
    return {
        i: role for i, role in table.declared.roles.items() if role not in moved
    } | choices.roles


def _divide(table: Table, has_header: bool | None) -> Parts:
    if table.layout in LAYOUTS:
        first, *rest = table.rows
        if is_header(first.cells[:2]) if has_header is None else has_header:
            return Parts(title=[], header=first, body=rest)
        return Parts(title=[], header=None, body=table.rows)
    if (table.declared.anki or table.declared.has_no_header) and not has_header:
        return Parts(title=[], header=None, body=table.rows)
    return divide(table.rows, has_header=has_header)
