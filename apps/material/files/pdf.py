"""The printed lines of a PDF, with their places on the page."""

import ctypes
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from ..spans import one_line
from .marks import Style, marks_of
from .pdf_layout import Printed, largest_heading, marks_on, text_of
from .right_to_left import LETTER, is_right_to_left, reversed_but_for, word_as_read
from .values import Limits, Material, UnreadableError

MIN_LETTERS_A_PAGE = 10

OnPage = Callable[[int, int], None]
"""Told how many pages have been read, and how many there are."""

_PDFIUM_IS_NOT_THREAD_SAFE = threading.Lock()
# PDFium gives a hyphen that ends a line as U+0002, and no line break after it.
_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")
_WORD = re.compile(r"\S+")
# TeX's fonts go by codes of their own.
_FONTS: dict[Style, re.Pattern[bytes]] = {
    "bold": re.compile(rb"bold|black|demi|heavy|-medi\b|cmbx|sfbx", re.IGNORECASE),
    "italic": re.compile(rb"ital|oblique|-it\b|cmti|sfti", re.IGNORECASE),
}


def read_pdf(data: bytes, on_page: OnPage | None, limits: Limits) -> Material:
    try:
        with _PDFIUM_IS_NOT_THREAD_SAFE, closing(pdfium.PdfDocument(data)) as document:
            pages = list(_pages(document, on_page, limits))
            declared = document.get_metadata_dict()
    except pdfium.PdfiumError as error:
        if error.err_code in {pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY}:
            raise UnreadableError("This PDF is encrypted; save it without a password.") from error
        raise UnreadableError("This PDF is broken and cannot be opened.") from error
    text = text_of(pages)
    if sum(map(str.isalpha, text)) <= MIN_LETTERS_A_PAGE * len(pages):
        raise UnreadableError("This PDF is scanned: it has no text, only pictures of pages.")
    opening = one_line(text[:2000]).casefold()
    return Material(
        text,
        title=largest_heading(pages) or _if_printed(declared["Title"], opening[:300]),
        author=_if_printed(declared["Author"], opening),
        marks=marks_of(marks_on(pages)),
    )


def _if_printed(declared: str, opening: str) -> str | None:
    """A PDF's properties often hold a file name or a login, so the page must bear them out."""
    declared = one_line(declared)
    return declared if len(declared) > 3 and declared.casefold() in opening else None


def _pages(
    document: pdfium.PdfDocument, on_page: OnPage | None, limits: Limits
) -> Iterator[list[Printed]]:
    if len(document) > limits.pages:
        raise UnreadableError(
            f"This PDF has more than {limits.pages:,} pages; split it into parts."
        )
    characters = 0
    for number, page in enumerate(document, 1):
        with closing(page), closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
            limits.check_length(characters)
            yield list(_lines(layer))
        if on_page:
            on_page(number, len(document))


def _lines(layer: pdfium.PdfTextPage) -> Iterator[Printed]:
    # Read one by one, because only then is a character's index also the index of its box.
    codes = (pdfium_c.FPDFText_GetUnicode(layer.raw, i) for i in range(layer.count_chars()))
    characters = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    is_mirrored = is_right_to_left(characters)
    for line in _LINE.finditer(characters):
        words = [_word(layer, word) for word in _WORD.finditer(characters, *line.span())]
        if is_right_to_left(line[0]):
            words.sort(key=lambda word: word.left)
            words = reversed_but_for(words, lambda word: not LETTER.search(word.text))
        if is_mirrored:  # The rules for margins and columns then hold as they are.
            words = [replace(word, left=-word.right, right=-word.left) for word in words]
        run = words[:1]
        for word in words[1:]:
            if word.left - run[-1].right > 1.5 * word.size:
                yield _joined(run)
                run = []
            run.append(word)
        yield _joined(run)


def _word(layer: pdfium.PdfTextPage, word: re.Match[str]) -> Printed:
    first, last = word.start(), word.end() - 1
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium_c.FPDFText_GetCharOrigin(layer.raw, first, x, y)
    matrix = pdfium_c.FS_MATRIX()
    pdfium_c.FPDFText_GetMatrix(layer.raw, first, matrix)
    size = pdfium_c.FPDFText_GetFontSize(layer.raw, first) * abs(complex(matrix.c, matrix.d))
    right = layer.get_charbox(last, loose=True)[2]
    # Characters beyond U+FFFF arrive as two halves.
    text = word[0].encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    left = x.value
    if LETTER.search(word[0]) and len(text) == len(word[0]):
        boxes = [layer.get_charbox(index, loose=True) for index in range(*word.span())]
        text = word_as_read(
            [(c, (box[0] + box[2]) / 2) for c, box in zip(text, boxes, strict=True)]
        )
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
    text = text.replace("\x02", "-")
    style = _style(layer, (first + last) // 2)
    return Printed(text, left, right, y.value, round(size, 1), ((style, text),) if style else ())


def _style(layer: pdfium.PdfTextPage, index: int) -> Style | None:
    name = ctypes.create_string_buffer(128)
    pdfium_c.FPDFText_GetFontInfo(layer.raw, index, name, len(name), None)
    return next((style for style, font in _FONTS.items() if font.search(name.value)), None)


def _joined(words: list[Printed]) -> Printed:
    longest = max(words, key=lambda word: len(word.text))
    runs = groupby(words, lambda word: word.marks[0][0] if word.marks else None)
    return Printed(
        " ".join(word.text for word in words),
        left=min(word.left for word in words),
        right=max(word.right for word in words),
        baseline=longest.baseline,
        size=longest.size,
        marks=tuple((style, " ".join(word.text for word in run)) for style, run in runs if style),
    )
