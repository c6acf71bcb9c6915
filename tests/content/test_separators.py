"""A list of terms reads the same as a lesson and as an import."""

import pytest

from apps.lessons.reading.outline import Kind, outline_of
from apps.material.files.reading import read_text
from apps.portability.lists.reading import read_list

PAIRS = [("atom", "a small unit"), ("ion", "charged atom"), ("gas", "thin fluid")]
MARKS = [
    *("\t", " = ", " == ", "=", "＝", " -> ", " => ", " >> ", " → ", "→", "->", " | ", "|"),
    *(" :: ", " ::: ", "::", ": ", ":", "：", " - ", " -- ", " – ", " − ", "—", "--", "- ", " -"),
    *("    ", ";", ",", "，", "、"),
]


@pytest.mark.parametrize("mark", MARKS)
def test_lessons_and_imports_know_the_same_separators(mark):
    text = "\n".join(map(mark.join, PAIRS))
    lesson = outline_of(read_text(text), Kind.LIST).pairs
    assert [(pair.term.text, pair.definition.text) for pair in lesson] == PAIRS
    assert [(draft.front, draft.back) for draft in read_list(text.encode()).drafts] == PAIRS


def test_verse_with_a_comma_on_every_line_is_no_list():
    assert (
        outline_of(read_text("山高月小，水落石出。\n风起云涌，雨过天晴。\n" * 2)).kind == Kind.POEM
    )
