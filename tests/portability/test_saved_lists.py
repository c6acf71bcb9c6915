"""Real lists, and the same lists as other programs would save them."""

import csv
import json
from datetime import date
from io import BytesIO, StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from apps.content.drafts import ItemDraft
from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices, Role
from apps.portability.lists.writing import write_csv
from apps.portability.outcomes import Skipped, UnusableFileError

REAL_LISTS = {
    "japanese-jlpt-n5.csv": "cp932",
    "chinese-hsk30.csv": "gb18030",
    "german-goethe-a1.txt": "cp1252",
    "hebrew-english.csv": "cp1255",
    "anki-export-thiguka.tsv": "utf-8-sig",
    "danish-nouns-semicolon.csv": "cp1252",
    "german-romanian-verbs.csv": "utf-16-le",
    "german-danish-two-columns.csv": "mac-roman",
}
ROWS_WITH_NO_BACK = {"anki-export-thiguka.tsv": 7, "danish-nouns-semicolon.csv": 2}


def workbook(**sheets):
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output := BytesIO())
    return output.getvalue()


def sides(words):
    return [(draft.front, draft.back) for draft in words.drafts]


@pytest.mark.parametrize("name", REAL_LISTS)
def test_a_real_list_reads_as_its_manifest_says(shared_data, name):
    manifest = json.loads((shared_data / "decks/MANIFEST.json").read_bytes())
    [truth] = [entry["truth"] for entry in manifest if entry["file"] == name]

    words = read_list((shared_data / "decks" / name).read_bytes())

    assert len(words.drafts) + len(words.skipped) == truth["rows"]
    assert len(words.skipped) == ROWS_WITH_NO_BACK.get(name, 0)
    assert (words.parts.header is not None) == truth["header"]
    assert words.roles.index(Role.FRONT) == truth["front_column"]
    assert words.roles.index(Role.BACK) == truth["back_column"]
    assert {(each["front"], each["back"]) for each in truth["samples"]} <= set(sides(words))


@pytest.mark.parametrize(("name", "legacy"), REAL_LISTS.items())
def test_a_real_list_reads_the_same_in_other_encodings(shared_data, name, legacy):
    text = (shared_data / "decks" / name).read_text("utf-8-sig")
    text = text.encode(legacy, "ignore").decode(legacy)
    expected = read_list(text.encode()).drafts
    for encoding in (legacy, "utf-16"):
        assert read_list(text.replace("\n", "\r\n").encode(encoding)).drafts == expected


def test_a_workbook_is_read_from_its_first_sheet_with_two_columns():
    rows = [
        ["Week 1"],
        [],
        [None, "Word", "Meaning"],
        [None, "elf", 11.0],
        [None, "Tag", date(2026, 3, 2)],
        [None, "#NAME?", "x"],
    ]
    data = workbook(Cover=[["My words"]], Words=rows, More=[["a", "b"]])

    words = read_list(data)

    assert sides(words) == [("elf", "11"), ("Tag", "2026-03-02")]
    assert words.skipped == [Skipped("Row 6", "A spreadsheet error stands in place of the text.")]
    assert sides(read_list(data, Choices(sheet="More"))) == [("a", "b")]


def test_lines_pasted_into_one_column_of_a_sheet_are_split():
    words = read_list(workbook(Words=[["Hund - dog"], ["Katze - cat"]]))
    assert sides(words) == [("Hund", "dog"), ("Katze", "cat")]


def test_exported_cells_cannot_become_formulas():
    text = write_csv([ItemDraft("=1+1", "-ing", "+x", ("@y",), "'=z")])
    assert list(csv.reader(StringIO(text))) == [
        ["front", "back", "reading", "accepted answers", "notes", "tags"],
        ["'=1+1", "'-ing", "'+x", "'@y", "''=z", ""],
    ]


def texts(alphabet):
    pieces = st.sampled_from([*alphabet, "[sound:a]", "1. ", "#N/A", "<b>a</b>", "{{c1::a}}"])
    return st.lists(pieces, min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)


CELLS = texts("aé猫1 \xa0\t\n,;|\"'=-+@#`")
DRAFTS = st.builds(
    ItemDraft,
    front=CELLS,
    back=CELLS,
    reading=st.just("") | CELLS,
    accepted=st.lists(texts("a ,;|'="), max_size=2).map(tuple),
    notes=st.just("") | CELLS,
    tags=st.lists(st.text("a,;-'", min_size=1), max_size=2, unique=True).map(tuple),
)


@given(st.lists(DRAFTS, max_size=5))
def test_an_export_reads_back_as_the_same_items(drafts):
    assert read_list(write_csv(drafts).encode()).drafts == drafts


@given(st.lists(CELLS).map("".join))
def test_any_text_is_refused_or_has_every_row_accounted_for(text):
    try:
        words = read_list(text.encode())
    except UnusableFileError:
        return
    assert len(words.drafts) + len(words.skipped) == len(words.parts.body)
    assert all(draft.front and draft.back for draft in words.drafts)
