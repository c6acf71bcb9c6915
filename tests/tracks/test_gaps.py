import re

import pytest

from apps.tracks.bundles import Sentence
from apps.tracks.gaps import filled, gaps_in
from apps.tracks.models import curated_bundles


def gaps(language, translations, forms, **fields):
    fields |= {"key": "one", "english": ["One."], "words": ["one"]}
    return gaps_in(Sentence(translations=translations, forms=forms, **fields), language)


def test_a_sentence_with_no_forms_has_no_gaps():
    assert gaps("de", ["Er kommt."], []) is None


def test_forms_side_by_side_share_a_gap():
    assert gaps("de", ["Er ist gekommen."], ["ist", "gekommen"]).blanked == "Er _____."
    assert gaps("de", ["Er kommt heute an."], ["kommt", "an"]).blanked == "Er _____ heute _____."


def test_a_form_is_right_only_with_the_words_that_are_shown():
    found = gaps("de", ["Wir {wollen|möchten} {eine Karte|ein Ticket}."], ["wollen", "eine"])
    given = ["wollen eine", "Möchten eine", "wollen ein", "eine"]
    assert [found.accepts([each]) for each in given] == [True, True, False, False]


@pytest.mark.parametrize(
    ("sentence", "reading", "form", "right", "wrong"),
    [
        ("母の猫です。", "ははのねこです。", "母の猫", "ははのねこ", "ねこ"),
        ("昨日読んだ本。", "きのうよんだほん。", "読んだ本", "よんだほん", "よむほん"),
        ("水を飲みます。", "みずをのみます。", "みます", "みます", "ます"),
    ],
)
def test_kanji_may_be_typed_as_they_are_read(sentence, reading, form, right, wrong):
    found = gaps("ja", [sentence], [form], reading=reading)
    assert [found.accepts([each]) for each in (form, right, wrong)] == [True, True, False]


def test_a_word_in_place_of_an_elided_one_stays_a_word():
    assert [filled(["", "eau."], [each]) for each in ("L'", "La")] == ["L'eau.", "La eau."]


@pytest.mark.parametrize("language", curated_bundles())
def test_every_wording_that_fits_the_gaps_is_accepted(language):
    for sentence in curated_bundles()[language].sentences:
        found = gaps_in(sentence, language)
        assert filled(found.frame, found.forms) == sentence.translation
        frame = re.compile("(.+)".join(map(re.escape, found.frame)))
        for fit in filter(None, map(frame.fullmatch, sentence.translations)):
            assert found.accepts([form.strip() for form in fit.groups()]), fit[0]
