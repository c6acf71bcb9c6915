import itertools
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.practice.matching import AnswerKey, Outcome, check
from apps.tracks.bundles import BundleError, Level, load_bundles, places_of, read_bundle, spell_out
from mnemo import ROOT

FOLDER = ROOT / "fixtures" / "languages"
TAUGHT_LEVELS = {Level.BEGINNER, Level.INTERMEDIATE, Level.ADVANCED}
AREAS_WITH_SENTENCES = 3

SMALL = """
format = 1
code = "it"
name = "Italian"
provenance = "Model-written."

[[areas]]
key = "food"
name = "Food"
words = [{ key = "coffee", word = "il caffè", meaning = "coffee" }]

[[factors]]
key = "articles"
name = "Articles"
level = "beginner"
explanation = "Il or la."
sentences = []

[[factors]]
key = "present"
name = "Present tense"
level = "beginner"
builds_on = ["articles"]
explanation = "The ending shows the person."

[[factors.sentences]]
key = "present-1"
english = ["I {drink|am drinking} coffee."]
translations = ["{Bevo|Io bevo} {il |}caffè.", "Bevo caffè."]
words = ["coffee"]
"""


def shipped(path):
    return load_bundles(FOLDER)[path.stem]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
class TestEveryShippedBundle:
    """Reading a bundle already refuses repeated keys, unknown references and cycles."""

    def test_it_has_enough_grammar_and_words(self, path):
        bundle = shipped(path)
        assert len(bundle.factors) >= 20
        assert [factor.key for factor in bundle.factors if len(factor.sentences) < 8] == []
        assert len(bundle.words) >= 400
        assert [area.key for area in bundle.areas if not 15 <= len(area.words) <= 30] == []

    def test_every_sentence_marks_its_forms(self, path):
        assert [each.key for each in shipped(path).sentences if not each.forms] == []

    def test_it_runs_from_beginner_to_advanced(self, path):
        levels = [factor.level for factor in shipped(path).factors]
        assert set(levels) >= TAUGHT_LEVELS
        assert levels == sorted(levels, key=lambda level: level.rank)

    def test_every_factor_can_be_practised_in_each_of_the_first_areas(self, path):
        bundle = shipped(path)
        gaps = []
        for factor, area in itertools.product(bundle.factors, bundle.areas[:AREAS_WITH_SENTENCES]):
            used = {key for sentence in factor.sentences for key in sentence.words}
            if used.isdisjoint(word.key for word in area.words):
                gaps.append((factor.key, area.key))
        assert gaps == []

    def test_every_word_of_the_first_areas_is_used_in_a_sentence(self, path):
        bundle = shipped(path)
        used = {key for sentence in bundle.sentences for key in sentence.words}
        words = [word for area in bundle.areas[:AREAS_WITH_SENTENCES] for word in area.words]
        assert [word.key for word in words if word.key not in used] == []

    def test_every_word_without_sentences_can_be_typed_both_ways(self, path):
        bundle, refused = shipped(path), []
        for word in (each for area in bundle.areas[AREAS_WITH_SENTENCES:] for each in area.words):
            foreign = AnswerKey(word.word, reading=word.reading, language=bundle.code)
            english = AnswerKey(word.meaning, language="en")
            senses = re.split("[,;] ", re.sub(r" \(.*?\)", "", word.meaning))
            tries = [(foreign, word.reading or word.word), *((english, each) for each in senses)]
            refused += [
                (word.key, typed)
                for key, typed in tries
                if check(typed, key).outcome != Outcome.CORRECT
            ]
        assert refused == []

    def test_no_two_prompts_are_the_same(self, path):
        bundle = shipped(path)
        for prompts in (
            [word.word for word in bundle.words],
            [word.meaning for word in bundle.words],
            [sentence.english for sentence in bundle.sentences],
            [sentence.translation for sentence in bundle.sentences],
        ):
            assert [prompt for prompt in prompts if prompts.count(prompt) > 1] == []

    def test_choices_leave_no_stray_spaces(self, path):
        for sentence in shipped(path).sentences:
            for wording in sentence.english_wordings + sentence.translations:
                assert wording == " ".join(wording.split()).replace(" .", ".").replace(" ,", ",")

    def test_readings_are_given_throughout_or_not_at_all(self, path):
        bundle = shipped(path)
        assert len({bool(entry.reading) for entry in bundle.words + bundle.sentences}) == 1

    def test_accents_are_composed(self, path):
        lines = path.read_text(encoding="utf-8").splitlines()
        assert [line for line in lines if not unicodedata.is_normalized("NFC", line)] == []


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "it.toml"
        path.write_text(text, encoding=encoding)
        return path

    return save


def test_the_six_languages_are_shipped():
    assert set(load_bundles(FOLDER)) >= {"de", "el", "es", "fr", "ja", "tr"}


def test_a_folder_is_read_once(saved):
    path = saved(SMALL)
    load_bundles(path.parent)
    path.unlink()
    assert load_bundles(path.parent)["it"].name == "Italian"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_choices_are_spelt_out_once_each_and_the_first_is_shown(saved, encoding):
    [sentence] = read_bundle(saved(SMALL, encoding)).sentences
    assert (sentence.english, sentence.translation) == ("I drink coffee.", "Bevo il caffè.")
    assert sentence.english_wordings == ("I drink coffee.", "I am drinking coffee.")
    assert sentence.translations == (
        "Bevo il caffè.",
        "Bevo caffè.",
        "Io bevo il caffè.",
        "Io bevo caffè.",
    )


def test_a_reading_is_an_answer_too(saved):
    [plain] = read_bundle(saved(SMALL)).sentences
    [with_reading] = read_bundle(saved(SMALL + 'reading = "bevo il kaffe"')).sentences
    assert with_reading.answers == (*plain.answers, "bevo il kaffe")


def test_forms_are_optional(saved):
    [plain] = read_bundle(saved(SMALL)).sentences
    [marked] = read_bundle(saved(SMALL + 'forms = ["Bevo", "il caffè"]')).sentences
    assert (plain.forms, marked.forms) == ((), ("Bevo", "il caffè"))


@pytest.mark.parametrize(
    ("text", "forms", "places"),
    [
        ("Leider ist der Zug weg.", ["der"], [(11, 14)]),
        ("Sie ist da, wo er ist.", ["wo", "ist"], [(12, 14), (18, 21)]),
        ("Je bois de l'eau.", ["de l'"], [(8, 13)]),
        ("駅に行きます。", ["に", "ます"], [(1, 2), (4, 6)]),
    ],
)
def test_a_form_is_its_first_whole_occurrence_after_the_one_before(text, forms, places):
    assert places_of(forms, text) == places


def test_decomposed_accents_are_read_as_composed(saved):
    [word] = read_bundle(saved(unicodedata.normalize("NFD", SMALL))).words
    assert word.word == "il caff\u00e8"


def test_levels_rank_from_beginner_to_expert():
    assert [Level(name).rank for name in ("beginner", "advanced", "expert")] == [0, 2, 3]


@given(st.lists(st.lists(st.text("aé駅 .", max_size=3), min_size=1, max_size=3), max_size=4))
def test_a_pattern_gives_every_combination_of_its_choices(choices):
    pattern = "-".join("{" + "|".join(options) + "}" for options in choices)
    assert spell_out(pattern) == ["-".join(picked) for picked in itertools.product(*choices)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "it.toml, format: Input should be 1"),
        ("format = 1", "format 1", "it.toml is not TOML in UTF-8: .* line 2"),
        ('code = "it"', 'code = "pt"', "must be named after its code: pt.toml"),
        ("builds_on", "build_on", "factors.1.build_on: Extra inputs"),
        ('key = "food"', 'key = "Food!"', "areas.0.key: String should match"),
        ('key = "present"', 'key = "articles"', "repeated factor key: articles"),
        ('words = ["coffee"]', 'words = ["tea"]', "present-1 uses an unknown word: tea"),
        ('["articles"]', '["plurals"]', "present must come after plurals"),
        ("sentences = []", 'sentences = []\nbuilds_on = ["present"]', "articles must come after"),
        ('words = ["', 'forms = ["Bev"]\nwords = ["', "sentences.0: .* whole words .*: Bev"),
        ('words = ["', 'forms = ["il", "Bevo"]\nwords = ["', "in order: Bevo"),
        ('words = ["', 'forms = ["Io"]\nwords = ["', "whole words of “Bevo il caffè.”"),
        ("{il |}", "{il |", "write choices as"),
        ("{il |}", "{il {buon |}|}", "write choices as"),
        ("{il |}", "{a|b}" * 40, "more than 200 wordings"),
    ],
)
def test_a_faulty_bundle_is_refused_with_the_cause(saved, old, new, message):
    with pytest.raises(BundleError, match=message):
        read_bundle(saved(SMALL.replace(old, new)))


def test_another_encoding_is_refused(saved):
    with pytest.raises(BundleError, match="not TOML in UTF-8"):
        read_bundle(saved(SMALL, "cp1252"))
