"""A list is checked to its end, even when a preview reads only its first rows."""

from io import BytesIO
from random import Random

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from apps.portability.lists.office import sheet_size
from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices
from apps.portability.outcomes import UnusableFileError


def workbook(rows=5, change=lambda sheet: None):
    book, output = Workbook(), BytesIO()
    for number in range(rows):
        book.active.append([f"Wort {number}", f"word {number}"])
    change(book.active)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("limit", [2, None])
@pytest.mark.parametrize(("column", "value"), [(101, "far"), (102, 0), (16_384, "far")])
def test_a_workbook_with_a_cell_past_the_100th_column_is_refused(limit, column, value):
    data = workbook(change=lambda sheet: sheet.cell(4, column, value))
    with pytest.raises(UnusableFileError, match="Row 4 has more than 100 columns"):
        read_list(data, limit=limit)


def test_the_100th_column_is_read_and_formats_beyond_it_do_not_count():
    def change(sheet):
        sheet.cell(4, 100, "last")
        sheet.cell(4, 101).font = Font(bold=True)

    assert read_list(workbook(change=change)).table.rows[3].cells[99:] == ["last"]


def test_only_the_sheet_that_is_read_must_fit():
    data = workbook(change=lambda sheet: sheet.parent.create_sheet("Wide").append(["a"] * 101))
    assert len(read_list(data).drafts) == 5
    with pytest.raises(UnusableFileError, match="more than 100 columns"):
        read_list(data, Choices(sheet="Wide"))


def test_a_sheets_rows_are_counted_wherever_its_chunks_end(monkeypatch):
    random = Random(14)
    filled = [
        b'<row r="1"><c r="A1" t="s"><v>0</v></c></row>',
        b'<x:row><x:c><x:is><x:t xml:space="preserve"> a</x:t></x:is></x:c></x:row>',
    ]
    empty = [b'<row r="1"/>', b'<row><c r="A1" s="1"/></row>', b"<row><c><f>B1</f><v/></c></row>"]
    monkeypatch.setattr(sheet_size, "MAX_ROWS", 20)
    for _ in range(50):
        monkeypatch.setattr(sheet_size, "_CHUNK_BYTES", random.randint(200, 400))
        rows = random.choices(filled, k=20) + random.choices(empty, k=5)
        random.shuffle(rows)
        sheet_size.check_sheet_size(BytesIO(b"".join(rows)))
        with pytest.raises(UnusableFileError, match="can have 200,000 rows"):
            sheet_size.check_sheet_size(BytesIO(b"".join([*rows, filled[0]])))
