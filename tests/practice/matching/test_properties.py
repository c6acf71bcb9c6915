import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from apps.practice.matching import AnswerKey, OtherCard, Strictness, check, diff

FRAGMENTS = [*"aeßüıIİς́ '-,;/.()[]15+本ほأَ", "the ", "to ", "l'", "der ", "don't", "apple", " / "]
FRAGMENTS += ["²", "=", "\\(", "・", ", -e", "/a", "H2O", "カ"]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=10).map("".join) | st.text(max_size=12)
languages = st.sampled_from(["", "en", "de", "fr", "tr", "el", "ja", "zh-Latn-pinyin", "ar"])
words = st.text("bcdfghjk", min_size=1, max_size=12).map("zq{}".format)


@given(texts, texts, texts, languages)
def test_strictness_only_turns_close_into_wrong(typed, card, other, language):
    key, others = AnswerKey(card, language=language), [OtherCard(other)]
    lenient = check(typed, key, others=others).outcome
    strict = check(typed, key, others=others, strictness=Strictness(True, True)).outcome
    assert strict == lenient or (lenient, strict) == ("close", "wrong")


@given(st.lists(words, min_size=1, max_size=5), st.sampled_from([", ", "; ", " / "]), st.data())
def test_any_alternatives_in_any_order_are_correct(parts, separator, data):
    chosen = data.draw(st.lists(st.sampled_from(parts), min_size=1))
    assert check(separator.join(chosen).upper(), AnswerKey(", ".join(parts))).outcome == "correct"


@given(words, st.integers(0, 10**12), st.integers(1, 10**6))
def test_another_number_is_always_wrong(word, number, gap):
    assert check(f"{word} {number + gap}", AnswerKey(f"{word} {number}")).outcome == "wrong"


@given(texts, texts)
def test_a_diff_holds_the_whole_expected_text(typed, expected):
    kept = "".join(piece.text for piece in diff(typed, expected) if piece.kind != "extra")
    assert kept == unicodedata.normalize("NFC", expected)


@given(
    st.sampled_from(["2(x+1)", "a != b", "f'(x) = 3x", "-b ± √d", "n!/k!", "Ca(OH)₂"]), st.data()
)
def test_a_formula_is_wrong_without_any_one_of_its_signs(formula, data):
    places = [at for at, char in enumerate(formula) if not (char.isalpha() or char.isspace())]
    at = data.draw(st.sampled_from(places))
    assert check(formula[:at] + formula[at + 1 :], AnswerKey(formula)).outcome == "wrong"
