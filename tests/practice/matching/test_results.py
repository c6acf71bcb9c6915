import pytest

from apps.practice.matching import AnswerKey, OtherCard, Outcome, Strictness, check, normalise


@pytest.mark.parametrize(
    ("language", "card", "typed", "reason"),
    [
        ("es", "árbol", "arbol", "missing accent"),
        ("fr", "père", "pére", "wrong accent"),
        ("zh-Latn-pinyin", "hǎo", "hao", "missing tone"),
        ("zh-Latn-pinyin", "hǎo", "hao4", "wrong tone"),
        ("de", "das Mädchen", "Madhcen", "missing accent, missing article, spelling slip"),
        ("en", "ice cream", "icecream", "a space, hyphen or apostrophe differs"),
        ("de", "der Hund", "das Hund", "different article"),
        ("en", "1066", "1067", "different number"),
        ("en", "C++", "C#", "different symbol"),
        ("en", "green tea", "tea", "part of the answer is missing"),
        ("en", "green tea", "tea green", "words in a different order"),
        ("en", "tea", "tea, milk", "more than the answer"),
        ("en", "tea", "milk", "not the answer"),
        ("en", "tea", " ", "no answer given"),
    ],
)
def test_reason_names_the_difference(language, card, typed, reason):
    assert check(typed, AnswerKey(card, language=language)).reason == reason


@pytest.mark.parametrize(
    ("card", "typed", "nearest"),
    [
        ("big, Enormous", "enormus", "Enormous"),
        ("bank (of a river)", "bonk", "bank"),
        ("difficult; hard; tough", "hard, dificult", "hard, difficult"),
        ("食[た]べる", "たべろ", "たべる"),
        ("big, large", "", "big, large"),
    ],
)
def test_nearest_is_the_form_aimed_at_as_the_card_spells_it(card, typed, nearest):
    assert check(typed, AnswerKey(card)).nearest == nearest


def test_another_cards_answer_is_wrong_and_names_that_card():
    dog = OtherCard("dog", prompt="Hund")
    result = check("dog", AnswerKey("cat", prompt="Katze"), others=[dog])
    assert (result.outcome, result.other) == (Outcome.WRONG, dog)
    assert result.reason == "that is the answer to “Hund”"


@pytest.mark.parametrize(
    ("prompt", "other_prompt", "outcome"),
    [
        ("car", "Car.", "also_right"),
        ("car, automobile", "cart; car", "also_right"),
        ("car (road)", "car (railway)", "wrong"),
        ("", "", "wrong"),
    ],
)
def test_the_answer_of_a_card_with_the_same_prompt_is_also_right(prompt, other_prompt, outcome):
    others = [OtherCard("der Wagen", "trolley"), OtherCard("der Wagen", other_prompt)]
    key = AnswerKey("das Auto", language="de", prompt=prompt)
    assert check("Wagen", key, others=others).outcome == outcome


@pytest.mark.parametrize(
    ("language", "card", "reading", "typed", "outcome"),
    [
        ("ja", "学校", "がっこう", "ガッコウ", "correct"),
        ("", "学校", "がっこう", "がっこう", "correct"),
        ("ja", "学校", "がっこう", "がこう", "wrong"),
        ("zh", "绿", "lǜ", "lv4", "correct"),
        ("zh-Hant", "謝謝", "xièxie", "xiexie", "close"),
        ("", "是", "shì", "shi4", "correct"),
        ("zh", "图书馆", "túshūguǎn", "tusuguan", "wrong"),
    ],
)
def test_the_reading_is_accepted_for_the_answer(language, card, reading, typed, outcome):
    assert check(typed, AnswerKey(card, reading=reading, language=language)).outcome == outcome


@pytest.mark.parametrize(
    ("typed", "strictness", "outcome"),
    [
        ("cancion", Strictness(accents=True), "wrong"),
        ("cansion", Strictness(accents=True), "wrong"),
        ("cansión", Strictness(accents=True), "close"),
        ("cansión", Strictness(typos=True), "wrong"),
        ("cancion", Strictness(typos=True), "close"),
        ("CANCIÓN", Strictness(accents=True, typos=True), "correct"),
    ],
)
def test_strictness_makes_only_its_kind_of_slip_wrong(typed, strictness, outcome):
    key = AnswerKey("canción", language="es")
    assert check(typed, key, strictness=strictness).outcome == outcome


def test_an_accepted_answer_fixes_the_article():
    key = AnswerKey("Tisch", accepted=("der Tisch",), language="de")
    assert check("die Tisch", key).outcome == "wrong"


def test_a_thousand_brackets_are_followed_without_trying_every_combination():
    key = AnswerKey("ox(a) oy(b) " * 400, language="en")
    assert check("oxa oy " * 100 + "ox oyb " * 300, key).outcome == "correct"


def test_normalise_leaves_only_the_wording():
    assert normalise(" ¿Dónde  ESTÁ? ", "es") == "dónde está"
