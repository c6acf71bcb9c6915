"""What an author marked, in every kind of file. The sentences are model-written."""

import pytest

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.outline import Kind, outline_of
from apps.material.files.reading import read_file
from tests.material.books import epub, zipped
from tests.material.test_files import pdf

BEFORE = "When the river slows on the plain it leaves"
TERM = "fine silt"
AFTER = "along both of its banks, year after year."
FILLER = "Farmers have always been glad of the soil that a flood brings to their fields."
HEADING = "Where the water goes."
BODY = f"<h1>Rivers</h1><h2>{HEADING}</h2><p>{BEFORE} <b>{TERM}</b> {AFTER} {FILLER}</p>"


def word_file():
    runs = [(f"{BEFORE} ", ""), ("fine ", "<w:b/>"), ("silt", '<w:rStyle w:val="Strong"/>')]
    runs.append((f" {AFTER} {FILLER}", '<w:b w:val="0"/>'))
    text = "".join(f"<w:r><w:rPr>{style}</w:rPr><w:t>{each}</w:t></w:r>" for each, style in runs)
    heading = '<w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>'
    body = f"{heading.format('Rivers')}{heading.format(HEADING)}<w:p>{text}</w:p>"
    styles = '<w:style w:styleId="H"><w:name w:val="heading 3"/></w:style>'
    styles += '<w:style w:styleId="Strong"><w:rPr><w:b/></w:rPr></w:style>'
    return zipped(
        {
            "word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>',
            "word/styles.xml": f'<w:styles xmlns:w="w">{styles}</w:styles>',
        }
    )


def pdf_file():
    """The term in bold is broken over two lines."""
    return pdf(
        [
            (72, 740, "Rivers", 22),
            (72, 700, HEADING, 15),
            (72, 670, f"The rain falls on the hills. {BEFORE}"),
            (510, 670, "fine", 10, True),
            (72, 657, "silt", 10, True),
            (102, 657, f"{AFTER} Farmers have always been glad"),
            (72, 644, "of the soil that a flood brings to their fields."),
        ]
    )


FILES = {
    "a.md": f"# Rivers\n\n## {HEADING}\n\n{BEFORE} **{TERM}** {AFTER} {FILLER}".encode(),
    "a.html": f"<html><title>Rivers</title><body><article>{BODY}<p>{FILLER * 3}</p>".encode(),
    "a.epub": epub([BODY], language="en"),
    "a.docx": word_file(),
    "a.pdf": pdf_file(),
}


def points(data, name="a.md"):
    return {p.concept: p.definition for p in key_points(outline_of(read_file(data, name)))}


@pytest.mark.parametrize("name", FILES)
def test_a_term_in_bold_is_asked_under_its_heading(name):
    outline = outline_of(read_file(FILES[name], name), Kind.PROSE)
    assert outline.sections[-1].heading == HEADING
    assert {p.concept: p.definition for p in key_points(outline)}[
        TERM
    ] == f"{BEFORE} {TERM} {AFTER}"


def test_without_its_mark_the_same_phrase_is_not_asked():
    assert TERM not in points(FILES["a.md"].replace(b"**", b""))


def test_bold_counts_in_any_language():
    text = "# Ríos\n\nCuando el río se calma en la llanura, deja **limo fino** en las dos orillas."
    assert list(points(text.encode())) == ["limo fino"]


def test_stress_and_labels_are_no_terms():
    text = f"# Rivers\n\n**Note:** a river does **not** stop in *Winter Tales*. {FILLER} {FILLER}"
    assert {"Note", "not"}.isdisjoint(points(text.encode()))


def test_italics_tip_the_balance():
    terms = " ".join(f"Zor{letter}ite is a mineral of the deepest caves." for letter in "bcdfgl")
    text = f"# Rivers\n\n{terms} An old bend becomes an {{}}, which holds still water."
    assert ["oxbow" in points(text.format(each).encode()) for each in ("oxbow", "*oxbow*")] == [
        False,
        True,
    ]


@pytest.mark.parametrize("layout", ["{}: {}\n\n", "{}\n\n{}\n\n", "- **{}** – {}\n"])
def test_a_glossary_defines_what_the_text_does_not(layout):
    entries = {"delta": "land that a river builds at its mouth", "levee": "a bank beside a river"}
    defined = "A levee is a ridge that floods have left along a river."
    glossary = "".join(layout.format(*entry) for entry in entries.items())
    text = f"# Rivers\n\n{defined} {FILLER} Boats cross the delta.\n\n## Key Terms\n\n{glossary}"
    found = points(text.encode())
    assert (found["delta"], found["levee"]) == (entries["delta"], defined)


def test_a_summary_is_asked_and_review_questions_are_not():
    terms = " ".join(f"Zor{letter}ite is a mineral of the deepest caves." for letter in "bcdfg")
    summary = "Underground rivers carry dissolved limestone to the distant ocean."
    text = f"# Caves\n\n{terms} {FILLER}\n\n## Summary\n\n{summary}\n\n## Exercises\n\n{FILLER}"
    assert list(points(text.encode()).values())[5:] == [summary]
