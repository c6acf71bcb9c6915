import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.outline import Kind, outline_of
from apps.material.files.reading import read_text
from apps.material.files.values import UnreadableError
from apps.material.spans import one_line

LINES = [
    "The ferry leaves before the light,",
    "And gulls go with it, two by two;",
    "The harbour keeps its lamps in sight",
    "Until the morning brings it through.",
]
STANZA = "\n".join(LINES)


def outline(text, kind=None):
    return outline_of(read_text(text), kind)


def verse(text, kind=None):
    return [[line.text for line in stanza] for stanza in outline(text, kind).stanzas]


@pytest.mark.parametrize(
    ("above", "title", "author"),
    [
        ("", None, None),
        ("XII.\n\n", None, None),
        ("Crossing\n", "Crossing", None),
        ("THE CROSSING.\n\n1.\n\n", "THE CROSSING", None),
        ("The Crossing\nBY JOHN CLARE\n", "The Crossing", "JOHN CLARE"),
        ("The Crossing by John Clare\n\n", "The Crossing", "John Clare"),
        ("The Crossing\nJohn Clare\n1793 – 1864\n\n", "The Crossing", "John Clare"),
        ("John Clare (1793–1864)\n\n12. The Crossing\n\n", "The Crossing", "John Clare"),
        ("John Clare\n\nOde to a Ferry\n\n", "Ode to a Ferry", "John Clare"),
        ("The Crossing\nAnonymous\n\n", "The Crossing", "Anonymous"),
        ("Crossing\n\nfor my sister\n\n", "Crossing", None),
        ("Crossing\n\nThe sea has no memory.\n— Old proverb\n\n", "Crossing", None),
        ("# Crossing\n\n*John Clare*\n\n", "Crossing", "John Clare"),
        ("Crossing\n--------\n\nPart I\n\n", "Crossing", None),
    ],
)
def test_what_stands_above_a_poem_is_not_verse(above, title, author):
    poem = outline(above + STANZA)
    assert (poem.kind, poem.title, poem.author) == ("poem", title, author)
    assert verse(above + STANZA) == [LINES]


def test_a_signature_and_a_date_below_a_poem_are_not_verse():
    text = f"{STANZA}\n\n— John Clare\n\n1835"
    assert (outline(text).author, verse(text)) == ("John Clare", [LINES])


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(LINES),
        "\r\n".join(f"{' ' * 2 * n}{line}  " for n, line in enumerate(LINES)),
        "\n".join(f"{n} {line}" for n, line in enumerate(LINES, 1)),
        "\n".join(f"{n}\t{line}" for n, line in enumerate(LINES, 1)),
        f"{STANZA}      4",
    ],
)
def test_spacing_indents_and_line_numbers_do_not_change_the_verse(text):
    assert verse(text) == [LINES]


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("the boats come in\nwithout names\n\nand we\ncount them\nall the same", [2, 3]),
        ("Old Mother Hubbard\nWent to the cupboard,\nTo give the poor dog a bone", [3]),
        ("A Bell - went by -\nThe Air - was thin -\nI could - not tell\nWho - rang -", [4]),
        ("The night is long.\nThe wind is strong.\nThe fire is low.\nThe hours go slow.", [4]),
        (
            "La tarde cae despacio,\nel río guarda la luz,\ny nadie cruza el puente\nhasta mañana.",
            [4],
        ),
        ("古池や\n蛙飛び込む\n水の音", [3]),
        (f"{STANZA}\n* * *\n{STANZA}", [4, 4]),
        (f"I.\n{STANZA}\nII.\n{STANZA}", [4, 4]),
    ],
)
def test_untitled_verse_keeps_all_its_lines(text, shape):
    assert [len(stanza) for stanza in verse(text)] == shape


@pytest.mark.parametrize("author", ["孟浩然", "[唐] 孟浩然", "作者：孟浩然", "唐·孟浩然"])
def test_a_chinese_poem_has_its_title_and_author(author):
    poem = outline(f"春晓\n{author}\n春眠不觉晓，处处闻啼鸟。\n夜来风雨声，花落知多少。")
    assert (poem.title, poem.author, len(poem.stanzas[0])) == ("春晓", "孟浩然", 2)


def test_long_lines_with_a_dash_here_and_there_are_not_a_list():
    couplet = (
        "Then the ferry—slow and heavy—left the harbour, left the levee\n"
        "And the gulls that wheeled above it followed, crying, from the shore\n"
    )
    text = couplet + couplet.replace("ferry", "trawler") + couplet.replace("ferry", "schooner")
    assert [len(stanza) for stanza in verse(text)] == [6]


def test_a_long_line_that_hangs_over_is_one_line():
    text = (
        "I watch the ferrymen coil their ropes and call across the water to\n"
        "      the men on the quay,\nAnd I am glad,\nAnd I go home."
    )
    assert verse(text)[0][0].endswith("across the water to the men on the quay,")


@pytest.mark.parametrize(
    "text",
    [
        "Ann: Are you coming?\nBob: Not tonight.\nAnn: Why not?\nBob: It is raining.",
        "“Are you coming?”\n\n“No.”\n\n“Why not?”\n\n“It is raining,” she said.",
        "—¿Vienes?\n—No puedo.\n—¿Por qué?\n—Porque llueve.",
        "1. Boil the water\n2. Warm the pot\n3. Add the leaves\n4. Pour through a strainer",
        "The heart has four chambers.\nThe atria receive blood.\nValves stop it flowing back.",
        "The ferry left before it was light and\nwe stood at the rail to watch the town\n"
        "go down behind the headland, which it\ndid so slowly that nobody could say\nwhen it went.",
        "我们在天亮以前离开了港口，谁也没有说话。\n海上起了风，船摇得很厉害。\n到了中午才看见对岸的灯塔和房屋。",
    ],
)
def test_dialogue_steps_and_wrapped_paragraphs_are_prose(text):
    assert (outline(text).kind, outline(text).title) == ("prose", None)


def test_a_sentence_runs_across_a_hard_wrap():
    prose = outline(
        "The Crossing\n\nby John Clare\n\n"
        "The ferry left before it was light, and Mr. Hale stood at the rail to\n"
        "watch the town go down. Nobody spoke.\n\nIt rained."
    )
    assert (prose.title, prose.author) == ("The Crossing", "John Clare")
    assert [[each.text for each in paragraph.sentences] for paragraph in prose.paragraphs] == [
        [
            "The ferry left before it was light, and Mr. Hale stood at the rail to watch the town"
            " go down.",
            "Nobody spoke.",
        ],
        ["It rained."],
    ]


ENTRIES = [("atom", "The smallest unit."), ("ion", "A charged atom."), ("gas", "A thin fluid.")]


@pytest.mark.parametrize(
    "entry",
    [
        *("{} - {}\n", "{}\t{}\n", "{}: {}\n\n", "{}:{}\n", "{}={}\n", "{}—{}\n", "{},{}\n"),
        *("1. {} – {}\n", "* **{}**: {}\n", "{}    {}\n", "{}\n{}\n", "{}\n    {}\n\n"),
        "{}\n: {}\n\n",
    ],
)
@pytest.mark.parametrize("title", [None, "Chemistry"])
def test_a_list_reads_the_same_however_it_is_typed(entry, title):
    text = (f"{title}\n\n" if title else "") + "".join(entry.format(*each) for each in ENTRIES)
    terms = outline(text)
    assert [(pair.term.text, pair.definition.text) for pair in terms.pairs] == ENTRIES
    assert terms.title == title


def test_a_wrapped_definition_stays_whole_even_with_a_colon_in_it():
    terms = outline(
        "Atom: the smallest unit of an element that still has all of its\n"
        "chemical properties: mass and charge.\nIon: a charged atom."
    )
    assert [pair.term.text for pair in terms.pairs] == ["Atom", "Ion"]
    assert terms.pairs[0].definition.text.endswith("its chemical properties: mass and charge.")


def test_a_table_header_is_no_entry():
    terms = outline("| Term | Meaning |\n|---|---|\n| atom | a unit |\n| ion | a charged atom |")
    assert (terms.title, [pair.term.text for pair in terms.pairs]) == (None, ["atom", "ion"])


def test_the_learners_choice_of_kind_wins():
    assert verse("perro - dog\ngato - cat", Kind.POEM) == [["perro - dog", "gato - cat"]]
    assert outline(STANZA, Kind.PROSE).paragraphs[-1].end == len(STANZA)
    assert len(outline("perro\ndog\n\ngato\ncat", Kind.LIST).pairs) == 2


def test_text_with_no_terms_cannot_be_made_a_list():
    with pytest.raises(UnreadableError, match="No terms were found"):
        outline("It rained all day.", Kind.LIST)


FRAGMENTS = [*"\n\n\n \t.,:-—*#(5“😀月。", "\n\n", " - ", "1. ", "II", "by ", " is a ", "called "]
WORDS = ["John Clare", "ferry ", "The ", "《春》", *LINES]


@given(st.lists(st.sampled_from(FRAGMENTS + WORDS), max_size=40), st.sampled_from([None, *Kind]))
def test_every_span_is_its_own_stretch_of_the_text(fragments, kind):
    try:
        found = outline("".join(fragments), kind)
    except UnreadableError:
        return
    spans = [
        *(line for stanza in found.stanzas for line in stanza),
        *(side for pair in found.pairs for side in (pair.term, pair.definition)),
        *(sentence for paragraph in found.paragraphs for sentence in paragraph.sentences),
    ]
    end = 0
    for span in spans:
        assert end <= span.start < span.end
        assert one_line(found.text[span.start : span.end]) == span.text
        end = span.end
    for point in key_points(found):
        assert point.definition in one_line(found.text[point.span.start : point.span.end])
