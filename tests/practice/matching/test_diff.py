import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from apps.practice.matching import diff


@pytest.mark.parametrize(
    ("typed", "expected", "pieces"),
    [
        ("HUND", "Hund", [("same", "Hund")]),
        ("aple", "apple", [("same", "ap"), ("missing", "p"), ("same", "le")]),
        ("cafe", "cafe\u0301", [("same", "caf"), ("extra", "e"), ("missing", "é")]),
        ("कम", "काम", [("extra", "क"), ("missing", "का"), ("same", "म")]),
        ("", "a", [("missing", "a")]),
        ("", "", []),
    ],
)
def test_diff_marks_whole_letters(typed, expected, pieces):
    assert [(piece.kind, piece.text) for piece in diff(typed, expected)] == pieces


def test_what_was_typed_is_shown_in_its_own_case():
    context = {"pieces": diff("Ich nicht", "ich Tee"), "without": "missing"}
    assert strip_tags(render_to_string("practice/_diff.html", context)).strip() == "Ich nicht"
