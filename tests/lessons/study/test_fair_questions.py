import pytest

from apps.content.models import Item
from apps.lessons.exercises.own_words import mark_paraphrase
from apps.lessons.exercises.wrong_choices import plausible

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


def test_other_words_are_shown_the_key_words_that_they_have_and_lack():
    definition = "A tariff is a tax on goods that cross a border."
    mark = mark_paraphrase("taxes for crossing borders", [definition], 0.8, "en", "tariff")
    assert (mark.verdict, mark.reason) == (
        "ungraded",
        "Those are other words. It has “tax”, “cross”, “border”. It lacks “goods”. "
        "Did you mean the same?",
    )
