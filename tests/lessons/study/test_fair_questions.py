import pytest

from apps.content.models import Item
from apps.lessons.exercises.own_words import mark_paraphrase
from apps.lessons.exercises.wrong_choices import plausible
from tests.lessons.study.playing import play, start_only
from tests.lessons.world import make_lesson

ITEMS = {
    front: Item(front=front, back=back)
    for front, back in {
        "barter economy": "In a barter economy, nobody needs a currency.",
        "Gift economy": "Gift economy is the name for giving with no price.",
        "economy": "An economy is how a people shares what it makes.",
        "currency": "A currency is the money of one land.",
        "tariff": "A tariff is a tax at the border.",
        "Louisa": "Louisa’s shop takes no coins.",
        "Venice": "Trade made Venice rich.",
        "1494": "The first book on it appeared in 1494.",
    }.items()
}


@pytest.mark.parametrize(
    ("concept", "choices"),
    [
        ("barter economy", ["gift economy", "tariff"]),
        ("Gift economy", ["Barter economy", "Currency", "Tariff"]),
        ("Louisa", ["Venice"]),
        ("1494", []),
    ],
)
def test_wrong_choices_are_of_the_answers_kind(concept, choices):
    assert plausible(ITEMS[concept], list(ITEMS.values()), "en") == choices


def test_wrong_choices_are_of_its_family_or_from_nearby(learner, now):
    terms = ["myopia", "photon", "prism", "candela", "cornea", "iris", "retina", "hyperopia"]
    text = "\n\n".join(
        f"Thing number {number} in the study of sight is called **{term}**."
        for number, term in enumerate(terms)
    )
    lesson, offered = make_lesson(learner, f"# Sight\n\n{text}", form="prose"), set()
    for _ in range(3):
        for attempt in play(start_only(lesson, "vocab_match")):
            if (
                attempt.exercise.type == "vocab_match"
                and attempt.exercise.card.item.front == "hyperopia"
            ):
                offered |= {choice["text"] for choice in attempt.exercise.content["choices"]}
    assert len(offered) >= 4
    assert offered <= {"hyperopia", "myopia", "retina", "iris", "cornea"}


def test_other_words_are_shown_the_key_words_that_they_have_and_lack():
    definition = "A tariff is a tax on goods that cross a border."
    mark = mark_paraphrase("taxes for crossing borders", [definition], 0.8, "en", "tariff")
    assert (mark.verdict, mark.reason) == (
        "ungraded",
        "Those are other words. It has “tax”, “cross”, “border”. It lacks “goods”. "
        "Did you mean the same?",
    )
