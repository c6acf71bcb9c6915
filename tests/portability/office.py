"""Small workbooks and documents, made from rows."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt

ODF = "urn:oasis:names:tc:opendocument:xmlns"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def zipped(members):
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def xls(rows, change=lambda sheet: None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Words")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    change(sheet)
    book.save(output := BytesIO())
    return output.getvalue()


def ods_row(*cells, repeats=1):
    """A cell is its text, or else all its XML."""
    plain = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    inside = "".join(cell if cell.startswith("<table") else plain.format(cell) for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{repeats}">{inside}</table:table-row>'


def ods(styles="", **sheets):
    spaces = (f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text", "style"))
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name}">{rows}</table:table>'
        for name, rows in sheets.items()
    )
    content = (
        f"<office:document-content {' '.join(spaces)}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>"
    )
    return zipped({"content.xml": content})


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{text if text.startswith('<') else run(text)}</w:p>"


def word_table(*rows):
    """A cell is its text, or else its XML."""
    cells = (
        "".join(f"<w:tc>{cell if cell.startswith('<') else paragraph(cell)}</w:tc>" for cell in row)
        for row in rows
    )
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def docx(*blocks, doctype=""):
    body = f'{doctype}<w:document xmlns:w="{WORD}"><w:body>{"".join(blocks)}</w:body></w:document>'
    return zipped({"word/document.xml": body})
