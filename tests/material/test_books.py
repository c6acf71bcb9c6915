import json
from io import StringIO
from random import Random
from textwrap import fill

import pytest
from django.core.management import call_command

from apps.lessons.reading.outline import outline_of
from apps.material.files.chapters import chapters_in
from apps.material.files.fetching import Download
from apps.material.files.reading import read_file, read_text, read_url
from apps.material.files.right_to_left import word_as_read
from apps.material.files.values import UnreadableError
from apps.material.language import language_of
from apps.material.sentences import sentences_of
from mnemo import ROOT
from tests.material.books import GERMAN, SRT, VTT, docx, epub, zipped

DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="It needs the shared data.")
ENCRYPTION = '<e><CipherReference URI="book/{}"/></e>'
VERSE = [
    *("The river keeps no count of days,", "It takes the light and lets it go;"),
    *("The heron in the morning haze", "Stands still above the undertow."),
] * 3
PROSE = (
    "The council met in the old hall on Monday. It had money for one bridge, and three villages "
    "wanted it. The mayor spoke for an hour about the long winter that was ahead of them all. "
    "Nobody listened to her. In the end they drew lots from a hat and went home in the rain."
)


def test_a_book_has_its_chapters_and_its_real_language():
    book = read_file(epub())
    assert [(each.title, each.text) for each in book.chapters] == [
        (f"Teil {number}", f"Teil {number}\n\n{text}") for number, text in enumerate(GERMAN, 1)
    ]
    assert (book.title, language_of(book.text, book.language)) == ("Der Hund", "de")


def test_contents_may_point_inside_a_file_and_notes_and_ruby_are_left_out():
    body = (
        '<p>Title</p><h2 id="a">One</h2><p>'
        '<ruby>山<rt>やま</rt></ruby>A<a epub:type="noteref">1</a>'
        '<br/>B <i>C</i></p><div><a id="b"/><p>Two words.</p></div>'
    )
    book = read_file(epub([body], links={"First": "part 0.xhtml#a", "Next": "part 0.xhtml#b"}))
    assert [(each.title, each.text) for each in book.chapters] == [
        ("First", "Title\n\nOne\n\n山A\nB C"),
        ("Next", "Two words."),
    ]


def test_with_no_contents_headings_begin_chapters():
    titles = ["Teil 1", "Teil 2", "Teil 3"]
    assert [each.title for each in read_file(epub(links={})).chapters] == titles
    document = docx(
        *(line for pair in zip(titles, GERMAN, strict=True) for line in ("# " + pair[0], pair[1]))
    )
    assert [each.title for each in read_file(document).chapters] == titles
    text = f"Kapitel 1\n\n{GERMAN[0]}\n\nKapitel 2\n\n{GERMAN[1]}"
    assert [each.title for each in chapters_in(text)] == ["Kapitel 1", "Kapitel 2"]


def test_a_poem_in_word_is_a_poem():
    outline = outline_of(read_file(docx("# The River", *VERSE[:4], "", *VERSE[:4])))
    assert (outline.title, [len(each) for each in outline.stanzas]) == ("The River", [4, 4])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (epub(**{"META-INF/encryption.xml": ENCRYPTION.format("part%200.xhtml")}), "DRM"),
        (epub()[:-300], "broken"),
        (zipped({"META-INF/container.xml": "<c/>"}), "broken"),
        (b"not a zip", "broken"),
        (b"\0" * 60 + b"BOOKMOBI", "Kindle"),
        (zipped({"a.txt": "a"}), "this kind of document"),
    ],
    ids=range(6),
)
def test_a_book_that_cannot_be_read_says_why(data, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_file(data, "book.epub")


def test_scrambled_fonts_are_no_protection():
    book = epub(**{"META-INF/encryption.xml": ENCRYPTION.format("font.otf")})
    assert len(read_file(book).chapters) == 3


@pytest.mark.parametrize("data", [epub(), docx(*GERMAN)], ids=["epub", "docx"])
def test_damage_is_read_or_refused(data):
    rng, refused = Random(1), 0
    for _ in range(200):
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] = rng.randrange(256)
        try:
            read_file(bytes(damaged), "book.epub")
        except UnreadableError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("text", [SRT, VTT, SRT.replace("\n\n", "\n"), SRT.replace("\n", "\r\n")])
def test_subtitles_are_prose_with_times(text):
    material = read_file(text.encode())
    assert [(cue.start, cue.end, cue.text) for cue in material.cues] == [
        (1000, 2500, "Der Hund schläft im Garten"),
        (3000, 4000, "und ist nicht allein."),
        (60_500, 62_000, "Die Katze & er sind da."),
    ]
    assert material.text.startswith("Der Hund schläft im Garten und ist nicht allein.\n\nDie")
    assert outline_of(material).kind == "prose"


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["It is in vol. 4 of the series.", "Dr. Who met Henry VIII.", "The end."]),
        ("en", ["See ch. 3, ed. Smith.", "It was over.", "4 people left."]),
        ("de", ["Im 19. Jahrhundert kam die 2. Auflage.", "Er war 19.", "Dann ging er."]),
        ("tr", ["Padişah II. Mehmed geldi.", "Şehir M.Ö. 660 yılında kuruldu."]),
    ],
)
def test_sentences_go_on_past_abbreviations_and_ordinals(language, sentences):
    text = " ".join(sentences)
    assert [each.text for each in sentences_of(text, language, 0, len(text))] == sentences


@pytest.mark.parametrize("is_in_header", [True, False])
def test_a_pages_declared_character_set_is_obeyed(monkeypatch, is_in_header):
    words = "It costs 5 € at the old market by the harbour, said the man at the gate. " * 3
    meta = "" if is_in_header else '<meta charset="iso-8859-15">'
    data = f"<html>{meta}<body><article><p>{words}</p></article>".encode("iso-8859-15")
    download = Download("", "text/html", data, "iso-8859-15" if is_in_header else None)
    monkeypatch.setattr("apps.material.files.reading.fetch", lambda url: download)
    assert read_url("https://example.com").text == words.strip()


@pytest.mark.parametrize("step", [1, 4, 5])
@pytest.mark.parametrize("layout", ["{n}\t{}", "{n} {}", "{} {n}", "{}\t{n}", "{}{n}", "[{n}] {}"])
def test_numbers_in_a_poems_margin_are_left_out(layout, step):
    lines = [
        layout.format(line, n=100 + number) if number % step == 0 else line
        for number, line in enumerate(VERSE, start=1)
    ]
    outline = outline_of(read_text("\n".join(lines)))
    assert [line.text for stanza in outline.stanzas for line in stanza] == VERSE


def test_prose_with_a_numbered_list_is_prose():
    steps = [f"{number}. Draw a lot from the hat." for number in range(1, 5)]
    assert outline_of(read_text("\n\n".join([*[PROSE] * 6, *steps, PROSE]))).kind == "prose"


@pytest.mark.parametrize("width", [24, 33, 45, 70])
def test_prose_that_was_copied_with_its_line_breaks_is_prose(width):
    rng, lines = Random(width), []
    text = PROSE
    while text:  # Proportional type fits more letters on one line than on another.
        lines.append(fill(text, width + rng.randint(-2, 2)).partition("\n")[0])
        text = text[len(lines[-1]) :].strip()
    outline = outline_of(read_text("\n".join(lines)))
    assert [each.text for each in outline.paragraphs] == [PROSE]


def test_its_broken_words_are_rejoined():
    text = "We paid for new infra-\nstructure at its well-\nknown harbour, and the mar-\nket."
    joined = "We paid for new infrastructure at its well-known harbour, and the market."
    assert read_text(text).text.split() == joined.split()


def test_a_word_that_was_stored_as_drawn_is_turned_round():
    drawn = [(".", 0), ("ם", 1), ("ו", 2), ("ל", 3), ("ש", 4)]
    assert word_as_read(drawn) == word_as_read(drawn[::-1]) == "שלום."


def test_ruby_in_plain_text_is_left_out():
    assert (
        read_text("山《やま》から｜小さな川《かわ》が流れる。").text == "山から小さな川が流れる。"
    )


def outline(path):
    call_command("outline", path, stdout=(output := StringIO()))
    return json.loads(output.getvalue())


@needs_data
def test_the_known_faults_in_texts_are_mended():
    cases = json.loads((DATA / "faults/MANIFEST.json").read_text())
    cases = [each for each in cases if each["kind"].startswith(("pdf-", "html-", "sentences"))]
    assert len(cases) > 6
    for case in cases:
        found, expected = outline(DATA / "faults" / case["file"]), case["expected"]
        if case["kind"] == "sentences":
            assert len(found["sentences"]) == 3, case["file"]
        else:
            assert found["kind"] == expected.get("kind", "prose"), case["file"]
            assert all(each in found["text"] for each in expected["must_contain"]), found["text"]


@needs_data
def test_real_books_and_subtitles():
    folder = DATA / "language/reading"
    book = read_file((folder / "die-verwandlung.epub").read_bytes())
    assert [each.title for each in book.chapters] == ["Teil 1", "Teil 2", "Teil 3"]
    assert (book.language, language_of(book.text, book.language)) == ("nl", "de")
    names = ["sintel-es.vtt", "elephants-dream-ja.vtt", "tears-of-steel-de.srt"]
    assert [len(read_file((folder / name).read_bytes()).cues) for name in names] == [14, 77, 76]
