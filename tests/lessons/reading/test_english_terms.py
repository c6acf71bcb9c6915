import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.lessons.reading.english.passages import taught_in
from apps.lessons.reading.outline import Kind, outline_of
from apps.material.files.values import Material
from benchmarks.textbooks import FOLDER, sections
from tests.lessons.reading.test_key_points import points


def taught(text):
    outline = outline_of(Material(text), Kind.PROSE)
    return {each.term: each.passage.text for each in taught_in(text, outline.paragraphs, [])}


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("In a barter economy, people trade one good for another.", "barter economy"),
        ("Coastal erosion involves the loss of land to waves.", "Coastal erosion"),
        ("Sailors use the term dead reckoning for such a guess.", "dead reckoning"),
        ("Rivers drop silt on the floodplain, which is the flat land beside them.", "floodplain"),
        ("Divers fear decompression sickness (DCS) more than sharks.", "decompression sickness"),
        ("Drift theory holds that the continents were once joined.", "Drift theory"),
        ("Such a rule is known as the law of least effort.", None),
        ("In mammals, the heart has four chambers in all.", None),
        ("For instance, look at what Louisa’s daughter does next.", None),
        ("In this chapter a moraine is the subject that we take up.", None),
    ],
)
def test_a_term_is_told_by_how_it_is_brought_in(sentence, term):
    assert list(taught(sentence)) == ([term] if term else [])


def test_a_paired_definition_is_split():
    first = "A stalactite is a spike that hangs from the roof of a cave"
    second = "a stalagmite is a pillar that grows up from its floor."
    assert taught(f"{first}, while {second}") == {"stalactite": first, "stalagmite": second}


def test_a_sentence_that_leans_on_another_brings_it_along():
    text = "Leaves lose water through their pores. This loss is called transpiration."
    assert taught(text) == {"transpiration": text}


def test_a_text_that_teaches_terms_gets_no_filler():
    names = [f"Zor{letter}ite" for letter in "bcdfgl"]
    text = "\n\n".join(
        f"{name} is a mineral of the deepest caves. The miners of the valley dug for a long winter."
        for name in names
    )
    assert [each.concept for each in points(text)] == names


WORDS = [
    "A",
    "the",
    "cell",
    "is",
    "called",
    ",",
    "which",
    ";",
    "while",
    "This",
    "means",
    "(",
    ")",
    ".",
    "osmosis",
    "of",
    "Rome",
    "in",
    "a",
    "“",
    "”",
    "'s",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40))
def test_a_term_stands_in_its_passage(words):
    found = taught(" ".join(["Then", *words]))
    assert all(term in passage for term, passage in found.items())


@pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/data is absent.")
def test_real_sections_give_their_authors_terms():
    found = list(sections())
    assert all(each.concepts for each in found)
    assert sum(each.right for each in found) > 0.38 * sum(len(each.concepts) for each in found)
    assert sum(each.found for each in found) > 0.6 * sum(len(each.terms) for each in found)
