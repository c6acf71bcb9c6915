"""Decides what each column is for: by the learner's choice, then its heading, then its cells."""

from dataclasses import dataclass

from . import shapes
from .headings import Heading, heading
from .table import Role, Row, sample, share

_SAMPLED_LENGTH = 200
_SINGLE = (Role.FRONT, Role.BACK, Role.READING)


@dataclass(eq=False)
class Column:
    name: str
    heading: Heading
    cells: list[str]
    role: Role | None = None
    is_fixed: bool = False

    @property
    def is_full(self) -> bool:
        return share(self.cells, bool) >= 0.5

    @property
    def is_text(self) -> bool:
        return any(self.cells) and not (
            shapes.are_numbers(self.cells) or shapes.are_codes(self.cells)
        )


def describe(names: list[str], body: list[Row]) -> list[Column]:
    rows = sample([row for row in body if len(row.cells) > 1] or body)
    width = max(len(names), max((len(row.cells) for row in body), default=0))
    columns = []
    for index, name in enumerate([*names, *[""] * (width - len(names))]):
        cells = [row.cell(index)[:_SAMPLED_LENGTH] for row in rows]
        if not any(cells):
            # A column that is rarely used can escape the sample.
            rare = next((row.cell(index) for row in body if row.cell(index)), "")
            cells = [rare[:_SAMPLED_LENGTH], *cells[1:]] if rare else cells
        columns.append(Column(name, heading(name) or Heading(), cells))
    return columns


def guess_roles(columns: list[Column], fixed: dict[int, Role]) -> list[Role]:
    for index, column in enumerate(columns):
        column.role, column.is_fixed = fixed.get(index), index in fixed
    _follow_headings(columns)
    if not _holder(columns, Role.FRONT):
        _assign(_best_front(columns), Role.FRONT)
    if front := _holder(columns, Role.FRONT):
        if not _holder(columns, Role.READING):
            _assign(_unnamed_reading(columns, front), Role.READING)
        if not _holder(columns, Role.BACK):
            _assign(_best_back(columns, front), Role.BACK)
    return [column.role or _leftover_role(column, columns) for column in columns]


def _holder(columns: list[Column], role: Role) -> Column | None:
    return next((column for column in columns if column.role == role), None)


def _assign(column: Column | None, role: Role) -> None:
    if column:
        column.role = role


def _free(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.role is None]


def _guessed(columns: list[Column], *roles: Role) -> list[Column]:
    """Columns that can give up their role when a side has nothing better."""
    return [column for column in columns if column.role in roles and not column.is_fixed]


def _follow_headings(columns: list[Column]) -> None:
    for column in _free(columns):
        role = column.heading.role
        if role != Role.BACK and not (role in _SINGLE and _holder(columns, role)):
            column.role = role
    languages = [c for c in _free(columns) if c.heading.language and c.heading.role != Role.BACK]
    meanings = [c for c in _free(columns) if c.heading.role == Role.BACK]
    full = [column for column in _free(columns) if column.is_full]
    texts = [column for column in full if column.is_text]
    # In `Thiguka,English` and `Number,English`, the language that is named is the back.
    leading = (texts if len(texts) > 1 else full)[:1]
    if not _holder(columns, Role.FRONT) and languages:
        named_both = len({column.heading.language for column in languages}) > 1
        if named_both or meanings or languages[0] in leading:
            languages.pop(0).role = Role.FRONT
    if not _holder(columns, Role.BACK):
        front = _holder(columns, Role.FRONT)
        spoken = front.heading.language if front else ""
        others = [c for c in languages if c.heading.language != spoken]
        _assign(min(meanings + others, key=columns.index, default=None), Role.BACK)


def _best_front(columns: list[Column]) -> Column | None:
    full = [c for c in _free(columns) if c.is_full and c.heading.role != Role.READING]
    texts = [column for column in full if column.is_text]
    words = [column for column in texts if not shapes.are_labels(column.cells)]
    spare = [c for c in _guessed(columns, Role.READING, Role.NOTES, Role.TOPIC) if c.is_full]
    needed = 1 if _holder(columns, Role.BACK) else 2
    if len(words) >= needed:
        return words[0]
    if needed == 1 and spare:
        return spare[0]
    if len(texts) >= needed or (texts and spare):
        return texts[0]
    # There is too little text for two sides, so the numbers are what the list teaches.
    sides = (texts + [column for column in reversed(full) if not column.is_text])[:needed]
    return min(sides or spare, key=columns.index, default=None)


def _unnamed_reading(columns: list[Column], front: Column) -> Column | None:
    unnamed = [column for column in _free(columns) if column.is_text and not column.name]
    return next((c for c in unnamed if shapes.are_readings(c.cells, front.cells)), None)


def _best_back(columns: list[Column], front: Column) -> Column | None:
    free = [column for column in _free(columns) if any(column.cells)]
    texts = [column for column in free if column.is_text and column.is_full]
    words = [column for column in texts if not shapes.are_labels(column.cells)]
    unread = [column for column in words if not shapes.are_readings(column.cells, front.cells)]
    meanings = [column for column in unread if not shapes.echo(column.cells, front.cells)]
    entries = [column for column in words if shapes.are_entries(column.cells, front.cells)]
    readings = _guessed(columns, Role.READING)
    notes = _guessed(columns, Role.NOTES, Role.TOPIC)
    sparse = [column for column in free if column.is_text]
    ranked = meanings + entries + readings + words + texts + sparse + notes + free[::-1]
    return ranked[0] if ranked else None


def _leftover_role(column: Column, columns: list[Column]) -> Role:
    """Text with no heading is kept as notes. Under an unknown heading it is left to the learner."""
    if column.heading.role == Role.BACK:
        return Role.NOTES
    if column.name or not column.is_text:
        return Role.IGNORE
    leads = column is next(other for other in columns if other.is_text)
    return Role.TOPIC if leads and shapes.are_labels(column.cells) else Role.NOTES
