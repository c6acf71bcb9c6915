"""Workbooks and Word documents give what they show."""

import struct
from datetime import datetime, time, timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from apps.portability.lists.office.number_formats import as_shown
from apps.portability.lists.reading import read_list
from apps.portability.lists.table import Choices
from apps.portability.outcomes import UnusableFileError
from tests.portability.office import docx, ods, ods_row, paragraph, run, word_table, xls, zipped

ANIMALS = [("Hund", "dog"), ("Katze", "cat")]
MOMENT = datetime(1989, 11, 9, 18, 5)  # noqa: DTZ001
FORMATS = [
    (0.21, "0%", "21%"),
    (0.125, "0%", "13%"),
    (0.0093, "0.00%", "0.93%"),
    (21, '0"%"', "21%"),
    (7, "000", "007"),
    (2.5, "0.00", "2.50"),
    (3.14159, "0.0#", "3.14"),
    (299792458, "#,##0", "299,792,458"),
    (1500000, '0.0,," m"', "1.5 m"),
    (6.022e23, "0.00E+00", "6.02E+23"),
    (0.00099999, "0.0E+00", "1.0E-03"),
    (4.5, '"$"#,##0.00', "$4.50"),
    (4.5, "#,##0.00\\ [$€-407]", "4.50 €"),
    (-4.5, "#,##0.00_);[Red](#,##0.00)", "(4.50)"),
    (-40, '0" °C"', "-40 °C"),
    (0.75, "# ?/?", "3/4"),
    (1.5, "# ?/8", "1 4/8"),
    (5550100, "000-0000", "555-0100"),
    (1066, "General", "1066"),
    (0.1 + 0.2, "@", "0.3"),
    (1.25, "[h]:mm", "30:00"),
    (True, "General", "TRUE"),
    (MOMENT, "d mmmm yyyy", "9 November 1989"),
    (MOMENT, "dd/mm/yy hh:mm", "09/11/89 18:05"),
    (MOMENT.replace(hour=0, minute=0), "mm-dd-yy", "1989-11-09"),
    (time(18, 5), "h:mm AM/PM", "6:05 PM"),
]


def sides(data, **choices):
    return [(draft.front, draft.back) for draft in read_list(data, Choices(**choices)).drafts]


def test_a_cell_reads_as_its_format_shows_it():
    book = Workbook()

    def fill(sheet):
        for number, (value, code, _) in enumerate(FORMATS):
            sheet.write(number, 1, value, xlwt.easyxf(num_format_str=code))
            book.active.append([f"fact {number}", value])
            book.active.cell(number + 1, 2).number_format = code

    old = xls([[f"fact {number}"] for number in range(len(FORMATS))], fill)
    book.save(new := BytesIO())
    for data in (old, new.getvalue()):
        assert [back for _, back in sides(data)] == [shown for *_, shown in FORMATS]


@settings(derandomize=True)
@given(
    st.floats() | st.integers() | st.datetimes() | st.times() | st.just(timedelta(hours=30)),
    st.lists(st.sampled_from([*'0#?.,%/ ;"\\_[]@dmhsy', "E+0", "General"])).map("".join),
)
def test_no_format_keeps_a_value_from_being_read(value, code):
    assert isinstance(as_shown(value, code), str)


def xlsx_with_shared_text(runs):
    """Excel keeps a cell's text in a list of its own, where openpyxl writes it in the cell."""
    book = Workbook()
    book.active.append(["thousand", 0])
    book.save(output := BytesIO())
    members = {name: ZipFile(output).read(name).decode() for name in ZipFile(output).namelist()}
    sheet, types = "xl/worksheets/sheet1.xml", "[Content_Types].xml"
    override = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/>'
    members[sheet] = members[sheet].replace('t="n"', 't="s"')
    members[types] = members[types].replace("<Override", f"{override}<Override", 1)
    members["xl/strings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>'
    return zipped(members)


def test_a_raised_figure_stays_raised_in_every_format():
    rich = '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r>'
    raised = ["10", ("3", xlwt.easyfont("escapement superscript"))]
    style = '<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/>'
    span = '10<text:span text:style-name="T1">3</text:span>'
    runs = run("10") + run("3", '<w:vertAlign w:val="superscript"/>')
    files = [
        xlsx_with_shared_text(rich),
        xls([["thousand"]], lambda sheet: sheet.write_rich_text(0, 1, raised)),
        ods(f"{style}</style:style>", Words=ods_row("thousand", span)),
        docx(word_table(["thousand", paragraph(runs)])),
    ]
    assert list(map(sides, files)) == [[("thousand", "10³")]] * 4


def test_an_ods_sheet_with_padding_comments_and_a_hidden_neighbour():
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    commented = (
        "<table:table-cell><office:annotation><text:p>check</text:p></office:annotation>"
        "<text:p>a<text:s/>b</text:p><text:p>c</text:p></table:table-cell>"
    )
    twice = '<table:table-cell table:number-columns-repeated="2"><text:p>Taxi</text:p>'
    rows = ods_row("x", commented, padding) + ods_row(padding, repeats=3)
    rows += ods_row(f"{twice}</table:table-cell>") + ods_row(padding, repeats=1_048_000)
    style = '<style:style style:name="Old"><style:table-properties table:display="false"/>'
    data = ods(f"{style}</style:style>", Old=ods_row("a", "b"), Words=rows, More=ods_row("c", "d"))

    words = read_list(data)

    assert sides(data) == [("x", "a b\nc"), ("Taxi", "Taxi")]
    assert (words.numbers, words.table.sheets) == ([1, 5], ("Words", "More"))
    assert sides(data, sheet="More") == [("c", "d")]


HEADER = ("German", "English")


@pytest.mark.parametrize(
    "blocks",
    [
        [paragraph("Week 1: pets"), word_table(*ANIMALS)],
        [word_table(HEADER, ANIMALS[0]), paragraph("More"), word_table(HEADER, ANIMALS[1])],
        [word_table(HEADER, ANIMALS[0]), word_table(ANIMALS[1])],
        [word_table(["Name:", "Date:"]), word_table(HEADER, *ANIMALS)],
        [word_table([word_table(*ANIMALS)])],
        [
            word_table(
                [paragraph(f"{run('Hu')}<w:del>{run('x')}</w:del>{run('nd')}"), "dog"], ANIMALS[1]
            )
        ],
        [paragraph("Hund – dog"), paragraph("Katze – cat")],
    ],
)
def test_a_word_document_gives_its_list(blocks):
    assert sides(docx(*blocks)) == ANIMALS


def test_word_tables_with_other_columns_are_chosen_like_sheets():
    data = docx(word_table(HEADER, *ANIMALS), word_table(("French", "English"), ("chat", "cat")))
    assert [sides(data), sides(data, sheet="Table 2")] == [ANIMALS, [("chat", "cat")]]


def test_a_merged_cell_belongs_to_each_of_its_rows():
    merged = "<w:tcPr><w:vMerge/></w:tcPr><w:p/>"
    data = docx(word_table(["Bank", "bench"], [merged, "bank"]))
    assert sides(data) == [("Bank", "bench"), ("Bank", "bank")]


def test_a_document_cannot_bring_in_another_file(tmp_path):
    (other := tmp_path / "other.txt").write_text("secret")
    doctype = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{other.as_uri()}">]>'
    assert sides(docx(word_table(["Hund", "dog&other;"]), doctype=doctype)) == ANIMALS[:1]


def overlong_xls():
    data = bytearray(xls(ANIMALS))
    struct.pack_into("<I", data, data.index("Workbook".encode("utf-16-le")) + 120, 2**31)
    return bytes(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ods(Words=ods_row("a", "b", repeats=10**9)), "200,000 rows"),
        (lambda: ods(Words=ods_row("a" * 999, "b", repeats=100_000)), "20,000,000 characters"),
        (lambda: ods(Words=ods_row(*"a" * 101)), "more than 100 columns"),
        (lambda: docx(word_table("a" * 101)), "more than 100 columns"),
        (lambda: docx(paragraph("<w:r/>" * 750_000)), "over 4 MB"),
        (lambda: xls(["a" * 101]), "more than 100 columns"),
        (lambda: xls(ANIMALS)[:1000], "damaged"),
        (overlong_xls, "damaged"),
        (lambda: zipped({"content.xml": "<a><b>"}), "damaged"),
    ],
)
def test_a_file_past_a_limit_or_damaged_is_refused_before_its_preview(make, cause):
    with pytest.raises(UnusableFileError, match=cause):
        read_list(make(), limit=10)
