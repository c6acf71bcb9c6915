"""Reads a list that is text into a table."""

import re
from dataclasses import replace

from ..outcomes import UnusableFileError
from .anki_text import EDITOR_HTML, SOUND, declarations, with_deck_of
from .cards.layouts import LAYOUTS, ROWS, Guess, guess_layout
from .cards.reading import read_cards, unfenced
from .delimited import QUOTED, Delimited
from .lone_lines import settle_lone_lines
from .markup import FORMATTED, quotation_roles, without_html
from .pleco import is_pleco, pleco_rows
from .quizlet import quizlet_cards
from .separators import SEPARATORS, guess_separator
from .settings import without_settings
from .table import (
    MAX_ROWS,
    Choices,
    Declared,
    Row,
    Table,
    collect,
    sample,
    share,
    tidy,
    too_many_rows,
)
from .typed import MARKER, Typed, without_marker
from .writing import HEADER

_MAX_LINES = 10 * MAX_ROWS
_PREAMBLE = re.compile(
    r'(?>(?:#[a-zA-Z ]{3,20}:.*|#+ +\w(?>[^,;\t\n]|[,;] )*+[,;\t]*|"?sep=.*|```.*| *)(?:\n|\Z))*+'
)
_EXCEL_SEPARATOR = re.compile(r'^"?sep=(.)', re.MULTILINE)
_MARKDOWN = re.compile(r"^(?:```\w*|={3,}|\|? ?:?-{3,}+[-:| ]*+)$", re.MULTILINE)
_OTHER_FORMAT = re.compile(
    r'\s*(?:<!doctype html|<html|<\?xml|\{\\rtf|%PDF-|(?:\[\s*)?\{\s*")', re.I
)


def read_text(text: str, choices: Choices, limit: int | None) -> Table:
    text = tidy(text)
    if _OTHER_FORMAT.match(text):
        raise UnusableFileError("This is not a word list. Save it as CSV, text or xlsx.")
    if text.count("\n") > _MAX_LINES:
        raise too_many_rows()
    if text.startswith(",".join(HEADER) + "\n") and choices.separator in ("", "comma"):
        rows = collect(SEPARATORS["comma"].records(text, exact=True), limit)
        return Table(rows, separator="comma", own_export=True, is_partial=len(rows) == limit)

    text = text.replace("\xa0", " ").replace("\u202f", " ")
    declared, body = _take_preamble(text)
    if declared.anki:
        return _read_rows(body, declared, choices, limit)
    text, settings = without_settings(text)
    page = unfenced(text)
    guess = Guess(ROWS) if declared.separator else guess_layout(page)
    layout = choices.layout or (ROWS if choices.separator else guess.layout)
    if layout in LAYOUTS:
        table = read_cards(page, layout, limit)
    else:
        declared, body = _take_preamble(text)
        table = _read_rows(_unwrapped(_MARKDOWN.sub("", body)), declared, choices, limit)
    rivals = {guess.layout, guess.rival} - {layout} if guess.rival else set()
    return replace(
        table,
        layout=layout,
        rival_layout=min(rivals, default=""),
        left_out=settings + table.left_out,
    )


def _read_rows(text: str, declared: Declared, choices: Choices, limit: int | None) -> Table:
    if not (choices.separator or declared.separator) and (cards := quizlet_cards(text)):
        rows = collect(enumerate(cards, start=1), limit)
        return Table(rows, unit="Card", is_partial=len(rows) == limit)

    name, splitter = _splitter(text, chosen=choices.separator, mark=declared.separator)
    rows = collect(splitter.records(text, exact=declared.anki), limit)
    is_partial, lone_lines = len(rows) == limit, None
    if isinstance(splitter, Delimited) and not declared.anki and is_pleco(text):
        rows, roles = pleco_rows(rows)
        declared = replace(declared, roles=roles)
        return Table(rows, separator=name, declared=declared, is_partial=is_partial)
    if not declared.anki:
        if isinstance(splitter, Delimited):
            _drop_markers(rows)
        if name == "tab" and _is_lined_up_by_eye(rows):
            rows = [row._replace(cells=row.filled) for row in rows]
        rows, lone_lines = settle_lone_lines(rows, text, splitter, join=choices.join_lines)
    if declared.html or (not declared.anki and _has_html(text, name)):
        declared = replace(declared, roles=quotation_roles(rows) | declared.roles)
        rows = without_html(rows)
    if "[sound:" in text:
        rows = [row._replace(cells=[SOUND.sub("", c).strip() for c in row.cells]) for row in rows]
    return Table(
        rows,
        separator=name,
        declared=with_deck_of(rows, declared),
        is_partial=is_partial,
        lone_lines=lone_lines,
    )


def _has_html(text: str, separator: str) -> bool:
    is_from_anki = separator == "tab" and EDITOR_HTML.search(text)
    return bool(is_from_anki or ("</" in text and FORMATTED.search(text)))


def _take_preamble(text: str) -> tuple[Declared, str]:
    """Reads the comments and settings at the top, and blanks them to keep line numbers."""
    match = _PREAMBLE.match(text)
    preamble = match[0] if match else ""
    declared = declarations(preamble.split("\n"))
    if excel := _EXCEL_SEPARATOR.search(preamble):
        declared = replace(declared, separator=excel[1])
    rest = text[len(preamble) :]
    if "```" in preamble:
        rest = rest.rstrip("\n").removesuffix("\n```")
    return declared, "\n" * preamble.count("\n") + rest


def _unwrapped(text: str) -> str:
    """A spreadsheet that took each line for one cell saves it in quotes."""
    lines = text.split("\n")
    cells = [re.fullmatch(QUOTED, line) for line in lines] if text.lstrip()[:1] == '"' else []
    if sum(map(bool, cells)) * 2 <= sum(map(bool, lines)):
        return text
    pairs = zip(cells, lines, strict=True)
    return "\n".join(cell[1].replace('""', '"') if cell else line for cell, line in pairs)


def _splitter(text: str, *, chosen: str, mark: str) -> tuple[str, Delimited | Typed]:
    # A file that was saved again may still declare the separator that it had before.
    if mark and mark in text and not chosen:
        for name, known in SEPARATORS.items():
            if isinstance(known, Delimited) and known.mark == mark:
                return name, known
        return "", Delimited(mark, label=mark, preference=0)
    name = chosen if chosen in SEPARATORS else guess_separator(text)
    return name, SEPARATORS[name]


def _is_lined_up_by_eye(rows: list[Row]) -> bool:
    """A typist presses Tab as often as it takes, so the meaning is in no one column."""
    pairs = all(row.cells[0] and len(row.filled) <= 2 for row in rows)
    return pairs and len({len(row.cells) for row in rows} - {1}) > 1


def _drop_markers(rows: list[Row]) -> None:
    examples = [row for row in sample(rows) if len(row.cells) > 1]
    if share(examples, lambda row: MARKER.match(row.cells[0])) > 0.5:
        for row in rows:
            row.cells[0] = without_marker(row.cells[0])
