from apps.content.drafts import ItemDraft
from apps.practice.exercises.choice import distractors
from tests.factories import card_of, make_deck, numbered_words
from tests.sessions import answer, current, start_review


def choosing(learner, words):
    make_deck(learner, words, ask_by="choice")
    return start_review(learner)


def choices(session):
    return [choice["text"] for choice in current(session).content["choices"]]


def test_four_choices_hold_the_answer_once(learner, now):
    session = choosing(learner, numbered_words(9))
    offered = choices(session)
    assert (len(set(offered)), offered.count("word 1")) == (4, 1)
    assert answer(session, {"choice": offered.index("word 1")}).verdict == "correct"


def test_no_other_right_answer_is_offered_as_a_wrong_one(learner, now):
    words = [("Bank", "bench"), ("Bank", "bank"), ("Sitzbank", "Bench"), ("Hund", "dog")]
    session = choosing(learner, [ItemDraft(*pair) for pair in words])
    assert sorted(choices(session)) == ["bench", "dog"]
    judgement = answer(session, {"choice": choices(session).index("dog")}).judgements.get()
    assert (judgement.verdict, judgement.mistaken_for.front) == ("wrong", "Hund")


def test_a_lone_card_is_asked_as_a_flashcard(learner, now):
    assert current(choosing(learner, {"Hund": "dog"})).type == "flashcard"


def test_an_items_own_wrong_answers_take_the_place_of_other_cards(learner, now):
    drafts = [ItemDraft("Hund", "dog", choices=("wolf", "Dog")), ItemDraft("Katze", "cat")]
    make_deck(learner, drafts, ask_by="choice")
    session = start_review(learner)
    texts = [choice["text"] for choice in current(session).content["choices"]]
    assert sorted(texts) == ["dog", "wolf"]
    assert answer(session, {"choice": texts.index("wolf")}).verdict == "wrong"


def test_wrong_answers_come_from_twelve_places_either_side(learner, now):
    make_deck(learner, numbered_words(40))
    offered = {each["text"] for each in distractors(card_of(learner, "Wort 20"))}
    assert offered == {f"word {number}" for number in range(8, 33) if number != 20}
