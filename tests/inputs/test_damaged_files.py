"""The readers of lists and lessons get sound files with any stretch replaced by any bytes."""

from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from apps.lessons.reading.outline import outline_of
from apps.material.files.reading import read_file
from apps.material.files.values import UnreadableError
from apps.portability.lists.reading import read_list
from apps.portability.outcomes import UnusableFileError
from tests.inputs.hostile import MARKUP
from tests.material.test_files import SENTENCE, column, page, pdf
from tests.portability.office import xls


def workbook():
    book, output = Workbook(), BytesIO()
    book.active.append(["Hund", "dog"])
    book.save(output)
    return output.getvalue()


LISTS = {
    "csv": 'front,back\nHund,"dog, hound"\nBär,bear\n'.encode(),
    "utf-16": "Hund\tdog\nBär\tbear\n".encode("utf-16"),
    "anki": b"#separator:tab\n#html:true\n#tags column:3\n<b>Hund</b>\tdog&#33;\tnoun\n",
    "xlsx": workbook(),
    "xls": xls([["Hund", "dog"]]),
}
MATERIAL = {
    "a.md": f"# Ferry\n\n{SENTENCE}\n\n- **deck**: a [floor](a)\n\n|a|b|\n|-|-|\n|c|d|".encode(),
    "a.html": page(f"<article><h1>Ferry</h1><p>{SENTENCE}</p></article>"),
    "a.pdf": pdf(column([SENTENCE, SENTENCE])),
}
JUNK = st.binary(max_size=6) | st.sampled_from(
    [MARKUP.encode(), b"\x00", b"&#0;", b"&#xD800;", b"\xed\xa0\x80", b"9" * 30]
)
quick = settings(max_examples=40)


def damaged(sound):
    return st.builds(
        lambda start, length, junk: sound[:start] + junk + sound[start + length :],
        st.integers(0, len(sound)),
        st.integers(0, 20),
        JUNK,
    )


def is_storable(text):
    return b"\x00" not in text.encode()


@pytest.mark.parametrize("kind", LISTS)
@quick
@given(data=st.data())
def test_a_list_is_refused_or_can_be_stored(kind, data):
    try:
        words = read_list(data.draw(damaged(LISTS[kind])))
    except UnusableFileError:
        return
    assert len(words.drafts) + len(words.skipped) == len(words.parts.body)
    assert all(is_storable(each.front + each.back + each.notes) for each in words.drafts)


@pytest.mark.parametrize("name", MATERIAL)
@quick
@given(data=st.data())
def test_material_is_refused_or_can_be_stored(name, data):
    try:
        outline = outline_of(read_file(data.draw(damaged(MATERIAL[name])), name))
    except UnreadableError:
        return
    assert outline.text
    assert is_storable(f"{outline.title}{outline.author}{outline.text}")
