import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.key_words import key_words
from apps.lessons.reading.outline import outline_of
from apps.lessons.reading.quotes import find_quote, pieces
from apps.material.files.reading import read_text


def points(text, **options):
    return key_points(outline_of(read_text(text)), **options)


@pytest.mark.parametrize(
    ("sentence", "concept"),
    [
        ("A cell is the smallest unit that can live on its own.", "cell"),
        ("In biology, a food web (or cycle) is a map of what eats what.", "food web"),
        ("Osmosis, which needs no energy, is a movement of water in cells.", "Osmosis"),
        ("Enzymes are proteins that speed up the reactions of a cell.", "Enzymes"),
        ("Each cell has a layer called the plasma membrane, which guards it.", "plasma membrane"),
        ("La célula es la unidad más pequeña de todos los seres vivos.", "célula"),
        ("L'atome est la plus petite partie d'un corps dans la nature.", "atome"),
        ("Die Zelle ist die kleinste lebende Einheit aller Organismen.", "Zelle"),
        ("Фотосинтез — это процесс, при котором из воды и газа образуется сахар.", "Фотосинтез"),
        ("叶绿体中含有一种绿色的色素，称为叶绿素。", "叶绿素"),
        ("光合成とは、植物が光を使って糖を作る反応である。", "光合成"),
    ],
)
def test_a_stated_definition_gives_its_term(sentence, concept):
    [point] = points(sentence)
    assert (point.concept, point.definition, point.stated) == (concept, sentence, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "This is a point that we shall come back to later.",
        "The problem is a hard one to study in living tissue.",
        "Note: the ferry does not sail during the winter months.",
        "These functions are called indirectly, through the runtime.",
        "After the storm she called Martha, who had the only boat.",
    ],
)
def test_a_sentence_that_only_sounds_like_a_definition_is_none(sentence):
    assert [point.concept for point in points(sentence) if point.stated] == []


def test_a_point_depends_on_the_earlier_ones_that_it_mentions():
    found = points(
        "A cell is the smallest unit of life. A tissue is a group of cells of one kind."
        " An organ is a set of tissues whose cells share a task."
    )
    assert [(each.concept, each.depends_on) for each in found] == [
        ("cell", ()),
        ("tissue", (0,)),
        ("organ", (0, 1)),
    ]


def test_a_list_gives_every_pair_with_its_dependencies():
    found = points("ion - a charged atom\natom - a unit of matter\nanion - a negative ion")
    assert [each.depends_on for each in found] == [(), (), (0,)]


def test_a_long_text_is_covered_to_its_end():
    names = [f"Zor{a}{b}ite" for a in "bcdfglmnpr" for b in "aeiou"]
    text = "\n\n".join(
        f"{name} is a mineral that is found only in the deepest caves of the far north."
        for name in names
    )
    found = points(text, limit=6)
    assert len(found) == 6
    assert found[-1].span.start > 0.7 * len(text)


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("And all that we could see was the harbour", "harbour"),
        ("Et le vent sur l'océan", "océan"),
        ("举杯邀明月", "明月"),
        ("この反応は葉緑体の中で起こる", "葉緑体"),
    ],
)
def test_the_best_word_to_blank_carries_the_meaning(line, best):
    word = key_words(line, line)[0]
    assert (word.text, line[word.start : word.end]) == (best, best)


def test_frequent_order_prefers_what_the_text_repeats():
    line = "The sea is a wilderness"
    text = f"{line}\nThe sea, the sea, and the sea"
    assert [word.text for word in key_words(line, text, "frequent")[:2]] == ["sea", "wilderness"]
    assert [word.text for word in key_words(line, text, "loaded")[:2]] == ["wilderness", "sea"]


def test_pieces_end_between_paragraphs_or_else_between_sentences():
    found = pieces("One. Two.\n\nThree. Four five six.", 16)
    assert [piece.text for piece in found] == ["One. Two.\n\n", "Three. ", "Four five six."]


@given(st.text("ab. \n。"), st.integers(1, 20))
def test_pieces_are_the_whole_text_and_none_is_too_long(text, size):
    found = pieces(text, size)
    assert "".join(text[piece.start : piece.end] for piece in found) == text
    assert all(0 < len(piece.text) <= size for piece in found)


SOURCE = "She said, “it’s  impossible\nto cross.” So we stayed. So we stayed."


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("said, \"it's impossible to cross", "said, “it’s  impossible\nto cross"),
        ('"So we stayed."', "So we stayed."),
        ("so we stayed", None),
        ("She said it’s impossible", None),
        ("possible to cross", None),
        (' "" ', None),
    ],
)
def test_a_quote_is_forgiven_white_space_and_quote_marks_only(quote, found):
    span = find_quote(SOURCE, quote)
    assert (span and SOURCE[span.start : span.end]) == found


def test_a_repeated_quote_is_found_from_the_start_of_its_piece():
    assert [find_quote(SOURCE, "So we", start=start).start for start in (0, 45)] == [39, 53]
