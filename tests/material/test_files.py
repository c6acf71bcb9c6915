import pytest

from apps.lessons.reading.outline import outline_of
from apps.material.files.reading import read_file, read_text
from apps.material.files.values import Material, UnreadableError

SENTENCE = "The ferry left the harbour before it was light, and nobody on deck spoke."


def pdf(*pages, trailer=""):
    """A PDF whose pages are lists of (x, y, text) or (x, y, text, size, is_bold), in Courier."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    kids = []
    for page in pages:
        runs = [(*run, *(10, False)[len(run) - 3 :]) for run in page]
        stream = "\n".join(
            f"BT /{'FB'[is_bold]} {size} Tf {x} {y} Td ({text}) Tj ET"
            for x, y, text, size, is_bold in runs
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R/B<</Type/Font/Subtype/Type1/BaseFont/Courier-Bold>>>>>>>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def column(lines, x=72, top=700):
    return [(x, top - 12 * row, line) for row, line in enumerate(lines) if line]


def page(body):
    menu = '<nav><a href="/">Home</a> <a href="/shop">Visit the shop</a></nav>'
    return f"<!DOCTYPE html><html><title>Ferries</title><body>{menu}{body}</body></html>".encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_reads_the_same_in_any_encoding(encoding):
    text = "Le café était fermé, et l’été déjà passé.\r\nOù aller à présent ?\r\n"
    assert read_file(text.encode(encoding)).text == text.replace("\r", "").strip()


def test_colour_codes_ligatures_and_split_accents_become_what_a_learner_would_type():
    assert read_text("\x1b[32mﬁne\x1b[0m cafe\u0301 fer\xadry").text == "fine café ferry"


def test_markdown_loses_its_marks():
    text = "---\nauthor: John Clare\n---\n# Ferries\n\nA **[boat](https://a.example)**.\n\n- one"
    assert read_file(text.encode(), "notes.md") == Material(
        "Ferries\n\nA boat.\n\n• one", "Ferries", "John Clare"
    )


def test_a_page_gives_its_article_alone():
    body = f'<p>{SENTENCE}<sup><a href="#n1">[1]</a></sup></p>' + f"<p>Later: {SENTENCE * 4}</p>"
    material = read_file(page(f"<article>{body}<footer><p>By John Clare</p></footer></article>"))
    assert material == Material(f"{SENTENCE}\n\nLater: {SENTENCE * 4}", "Ferries", "John Clare")


@pytest.mark.parametrize("layout", ["<p>{}</p><p>{}</p>", "<pre>{}\n\n{}</pre>"])
def test_a_poem_on_a_page_keeps_its_stanzas(layout):
    line_end = "<br>\n" if "<p>" in layout else "\n"
    stanzas = [
        line_end.join(f"The {thing} leaves before the light of {n}th day," for n in range(4, 8))
        for thing in ("ferry", "trawler")
    ]
    poem = outline_of(
        read_file(page(f"<article><h1>Ferries</h1>{layout.format(*stanzas)}</article>"))
    )
    assert (poem.title, [len(stanza) for stanza in poem.stanzas]) == ("Ferries", [4, 4])


def test_a_definition_list_on_a_page_is_a_list():
    entries = "".join(f"<dt>{term}</dt><dd>{term} {SENTENCE}</dd>" for term in ("a", "b", "c", "d"))
    terms = outline_of(read_file(page(f"<article><dl>{entries}</dl></article>")))
    assert [pair.term.text for pair in terms.pairs] == ["a", "b", "c", "d"]


def test_a_pdf_loses_its_running_heads_page_numbers_and_broken_words():
    first = ["The well-known ferry left the har-", "bour before dawn, and the well-"]
    second = ["known captain stood at the rail to", "watch the town go down."]
    pages = [
        [(72, 760, "A History of Ferries"), *column(lines), (300, 40, f"Page {number} of 2")]
        for number, lines in enumerate([first, second], 1)
    ]
    assert read_file(pdf(*pages)).text == (
        "The well-known ferry left the harbour before dawn, and the well-known captain stood at"
        " the rail to watch the town go down."
    )


@pytest.mark.parametrize("row_by_row", [False, True])
def test_columns_are_read_one_after_the_other(row_by_row):
    lines = [f"line {letter} of this long story goes on" for letter in "abcdefghij"]
    runs = column(lines[:5]) + column(lines[5:], x=320)
    if row_by_row:
        runs.sort(key=lambda run: -run[1])
    assert read_file(pdf(runs)).text == " ".join(lines)


def test_a_poem_in_a_pdf_keeps_its_lines():
    stanza = ["The ferry leaves before the light,", "And gulls go with it, two by two"]
    runs = [(72, 740, "The Crossing", 18), *column([*stanza, "", *stanza, "", *stanza])]
    poem = outline_of(read_file(pdf(runs)))
    assert poem.title == "The Crossing"
    assert [[line.text for line in each] for each in poem.stanzas] == [stanza] * 3


def test_a_table_of_two_columns_in_a_pdf_is_a_list():
    runs = column(["perro", "gato", "casa"]) + column(["dog", "cat", "house"], x=200)
    terms = outline_of(read_file(pdf(sorted(runs, key=lambda run: -run[1]))))
    assert [pair.definition.text for pair in terms.pairs] == ["dog", "cat", "house"]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
REFUSED = {
    "This PDF is encrypted": (pdf(column([SENTENCE]), trailer=LOCK), "a.pdf"),
    "This PDF is broken": (b"%PDF-1.4 and then nothing", "a.pdf"),
    "This PDF is scanned": (pdf([], [(300, 40, "2")]), "a.pdf"),
    "No article was found": (page("<script>start()</script>"), "a.html"),
    "no text here": (b" \n\n", "a.txt"),
    "broken and cannot be opened": (b"PK\x03\x04word/document.xml", "a.docx"),
    "save it as a PDF or text": (b"{\\rtf1 Hund}", "a.rtf"),
    "not a text file": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.png"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_reason(message):
    with pytest.raises(UnreadableError, match=message):
        read_file(*REFUSED[message])
