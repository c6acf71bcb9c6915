import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.lessons.reading.english.passages import taught_in
from apps.lessons.reading.outline import Kind, outline_of
from apps.lessons.reading.points import Tier
from apps.material.files.values import Material
from benchmarks.textbooks import FOLDER, sections
from tests.lessons.reading.test_key_points import points


def taught(text):
    outline = outline_of(Material(text), Kind.PROSE)
    found = taught_in(text, outline.paragraphs, [], marked={})
    return {each.point.concept: each.point.definition for each in found if each.tier is Tier.TAUGHT}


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
    assert sum(each.right for each in found) > 0.44 * sum(len(each.concepts) for each in found)
    assert sum(each.found for each in found) > 0.7 * sum(len(each.terms) for each in found)


def test_a_gloss_is_asked_for_even_in_a_question():
    text = (
        "Growing Up\n\nAre Nature and Nurture Rivals?\n\nDo we owe more to nature (our genes) or to"
        " nurture (our upbringing)? Twins show how nature and nurture work together."
    )
    assert {"nature", "nurture"} <= {each.concept for each in points(text)}


@pytest.mark.parametrize(
    ("sentence", "concept"),
    [
        ("Parliament passed the Enclosure Act in 1773, and the fields were fenced.", "1773"),
        ("Each glacier of the range is about 300 metres thick at its middle.", "300"),
        ("The slow retreat of a glacier is caused by warmer summers.", "warmer summers"),
    ],
)
def test_dates_numbers_and_causes_are_asked(sentence, concept):
    found = points(f"A glacier is a river of ice that creeps downhill.\n\n{sentence}")
    assert [each.concept for each in found] == ["glacier", concept]


@pytest.mark.parametrize(
    "sentence",
    [
        "Imagine that each glacier of Louisa’s valley is about 300 metres thick.",
        "They measured the glacier, which is about 300 metres thick in the middle.",
        "With this kind of glacier the valley floor is scoured to bare rock.",
        "Figure 2 shows how the snout of a glacier breaks into the fjord.",
        "For instance, the glacier above Zermatt has lost much of its tongue.",
    ],
)
def test_examples_figures_and_leaning_sentences_are_not_asked(sentence):
    found = points(f"A glacier is a river of ice that creeps downhill.\n\n{sentence}")
    assert [each.concept for each in found] == ["glacier"]


@pytest.mark.parametrize(("lead_in", "count"), [("It takes three steps:", 3), ("You need:", 0)])
def test_a_numbered_process_is_asked_step_by_step(lead_in, count):
    text = f"# Malting\n\n{lead_in}\n\n1. Soak the barley.\n2. Let it sprout.\n3. Dry it in a kiln."
    steps = [(p.concept, p.definition) for p in points(text) if "/3" in p.concept]
    assert len(steps) == count
    assert steps[1:2] == [("Malting (2/3)", "Let it sprout.")][:count]
