from random import Random

import pytest

from apps.content.drafts import ItemDraft
from apps.memory.sides import Side, Sides
from apps.practice.card_sets import CardSet
from apps.practice.papers.drawing import draw
from apps.practice.papers.giveaways import Wording
from tests.factories import make_deck

ANIMALS = {
    **{"Hund": "dog", "Katze": "cat", "Maus": "mouse", "Pferd": "horse", "Kuh": "cow"},
    **{"Schaf": "sheep", "Ziege": "goat", "Ente": "duck", "Fuchs": "fox", "Igel": "hedgehog"},
}


def drawn(learner, now, count, ways=("typed", "choice"), seed=0):
    return draw(CardSet(learner), count=count, ways=ways, now=now, rng=Random(seed))


def face(prompt, answer, answer_html):
    shown = {"prompt": prompt, "answer": answer, "prompt_html": prompt, "answer_html": answer_html}
    return ItemDraft(prompt, answer or "[picture]", faces={"forward": shown})


@pytest.mark.parametrize(
    ("question", "other", "is_given_away"),
    [
        (("Capital of France?", "Paris"), ("Which river flows through Paris?", "Seine"), True),
        (("dog", "der Hund"), ("Ein Hund bellt.", "A dog barks."), True),
        (("hound", "Köter, Jagdhund"), ("der Jagdhund", "hunting dog"), True),
        (("Tokyo", "東京"), ("東京に行きます", "I am going"), True),
        (("2 + 3", "5"), ("5 − 3", "2"), True),
        (("2 + 3", "5"), ("5 + 1", "6"), False),
        (("art", "Kunst"), ("der Kunststoff", "plastic"), False),
        (("True or false: bats fly", "true"), ("True or false: cows fly", "false"), False),
    ],
)
def test_what_gives_an_answer_away(question, other, is_given_away):
    one, two = (Wording.of(Sides(Side(q), Side(a, "de"))) for q, a in (question, other))
    assert one.is_given_away_by(two) == is_given_away


@pytest.mark.parametrize("count", [4, 10])
def test_no_option_spells_out_an_answer_that_is_to_be_typed(learner, now, count):
    make_deck(learner, ANIMALS)
    for seed in range(4):
        plans, shortfall = drawn(learner, now, count, seed=seed)
        typed = {plan.card.item.back for plan in plans if plan.type == "typed"}
        offered = {each["text"] for plan in plans for each in plan.options["wrong"]}
        assert (len(plans), len(typed), shortfall) == (count, count // 2, None)
        asked = {plan.card.item.back for plan in plans}
        assert not offered & (typed if count == 10 else asked)


def test_an_item_is_asked_once_and_so_is_a_pair_that_was_entered_both_ways(learner, now):
    make_deck(learner, {"Hund": "dog", "Katze": "cat"}, asks="both")
    make_deck(learner, {"dog": "Hund"}, name="English", front_language="en", back_language="de")
    for seed in range(4):
        plans, shortfall = drawn(learner, now, 5, ["typed"], seed)
        assert (len(plans), shortfall.revealing) == (2, 3)


def test_what_cannot_be_typed_is_chosen_and_what_cannot_be_chosen_is_counted(learner, now):
    cards = [
        face("A hedgehog?", "", "<img>"),
        face("Half?", r"\(\frac{1}{2}\)", "<math></math>"),
        ItemDraft("Why?", "because " * 50),
        ItemDraft("Which is a fish?", "cod", choices=("cow", "crow")),
    ]
    make_deck(learner, cards)
    plans, shortfall = drawn(learner, now, 4)
    assert {plan.card.item.front: plan.type for plan in plans} == {
        "Half?": "choice",
        "Which is a fish?": "choice",
    }
    assert str(shortfall).startswith("2 cards have an answer that cannot be given that way")
    assert drawn(learner, now, 4, ["typed"])[1].unfit == 3
