import json
from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from apps.drills.dictionaries import mark
from apps.drills.operations import flag_sentence, give_own_verdict
from apps.drills.rules.alignment import pieces_of
from apps.drills.rules.marker import Question
from apps.practice.matching import normalise
from apps.tracks.models import curated_bundles
from mnemo import ROOT
from tests.drills.scripts import rows, start
from tests.sessions import answer, current
from tests.tracks.factories import make_area, make_track

JUDGE = ROOT.parent / "shared" / "data" / "judge"
TICKET = Question(["Un billete, por favor."], "es", "A ticket, please.")
BREAD = Question(["Mi hermana come pan."], "es", "My sister eats bread.")
TIRED = Question(["Estoy muy cansado hoy."], "es", "I am very tired today.")
YOU = Question(["¿Dónde vives ahora mismo?"], "es", "Where do you live right now?")
SOUP = Question(["Die Suppe ist kalt."], "de", "The soup is cold.")


@pytest.mark.parametrize(
    ("question", "typed", "verdict", "note"),
    [
        (TICKET, "un billete por favor", "correct", ""),
        (TICKET, "La casa es grande", "wrong", "It means something else."),
        (TICKET, "A ticket, please.", "wrong", "That is the sentence to translate."),
        (TICKET, "asdf qwerty", "wrong", "None of these is a word."),
        (TICKET, "Un", "wrong", "Much of the sentence is missing."),
        (TICKET, "Un bilete, por favor.", "close", "“bilete” is spelt “billete”."),
        (TICKET, "Un billete, porfavor.", "close", "A space or a hyphen differs."),
        (TICKET, "Un boleto, por favor.", "ungraded", ""),
        (BREAD, "Mi hermana comen pan.", "wrong", "The sentence needs “come”, not “comen”."),
        (BREAD, "Mi hermana come queso.", "wrong", "“queso” does not mean “pan”."),
        (BREAD, "Mi hermana está comiendo pan.", "ungraded", ""),
        (TIRED, "Estoy muy cansada hoy.", "ungraded", ""),
        (YOU, "¿Dónde vive ahora mismo?", "ungraded", ""),
        (YOU, "¿Donde vives ahora mismo?", "close", "“Donde” is spelt “Dónde”."),
        (SOUP, "Der Suppe ist kalt.", "wrong", "The sentence needs “Die”, not “Der”."),
        (SOUP, "Suppe ist kalt.", "wrong", "“Die” is missing."),
        (SOUP, "Kalt ist die Suppe.", "ungraded", ""),
    ],
)
def test_verdicts(db, question, typed, verdict, note):
    marking = mark(typed, question, into_target=True)
    assert (marking.verdict, marking.note) == (verdict, note)


def test_an_answer_in_english(db):
    question = Question(["My sister eats bread."], "en", "Mi hermana come pan.", "es")
    typed = ["My sister eat bread.", "My sister is eating bread.", "Horses drink water."]
    verdicts = [mark(each, question, into_target=False).verdict for each in typed]
    assert verdicts == ["wrong", "ungraded", "wrong"]


@pytest.mark.parametrize("language", curated_bundles())
def test_the_difference_spells_both_sentences_and_only_a_match_passes(db, language):
    rng = Random(language)
    sentences = [each.translation for each in curated_bundles()[language].sentences]
    for _ in range(30):
        key, other = rng.sample(sentences, 2)
        typed = " ".join(rng.sample([*key.split(), *other.split()], 2))
        marking = mark(typed, Question([key], language), into_target=True)
        pieces = pieces_of(marking.pairs)
        assert "".join(each.text for each in pieces if each.kind != "extra") == key
        assert "".join(p.typed or p.text for p in pieces if p.kind != "missing") == typed
        assert (marking.verdict == "correct") == (normalise(typed) == normalise(key))


@pytest.fixture
def session(italian):
    make_area(italian, {"mangiare": "to eat"})
    return start(italian, way="into")


def reworded(session, **changes):
    text = current(session).content["answer"]["text"]
    for old, new in changes.items():
        text = text.replace(old, new)
    return answer(session, {"answer": text})


def test_the_pack_gives_the_sentences_and_each_is_new(session):
    texts = [reworded(session).exercise.content["answer"]["text"] for _ in range(10)]
    assert (len(set(texts)), all("mangia" in text for text in texts)) == (10, True)
    assert (session.expected, current(session)) == (10, None)


def test_every_wording_that_the_pack_has_is_right(italian):
    make_area(italian, {"bimbo": "child"})
    session = start(italian, way="into")
    assert answer(session, {"answer": "Il bambino vede il pesce"}).verdict == "correct"


def test_a_wrong_form_is_charged_to_its_word(session):
    attempt = reworded(session, mangia="mangiano")
    assert rows(attempt) == [("mangiare", "wrong")]


def test_a_slip_in_another_word_is_not(session):
    attempt = reworded(session, **{" il ": " ill "})
    assert attempt.feedback["overall"]["verdict"] == "close"
    assert rows(attempt) == [("mangiare", "correct")]


@pytest.mark.parametrize(("is_right", "verdict"), [(True, "not_tested"), (False, "wrong")])
def test_one_question_settles_another_wording(session, learner_client, now, is_right, verdict):
    attempt = reworded(session, mangia="divora")
    page = learner_client.get(reverse("practice:verdict", args=[attempt.exercise.uuid])).text
    assert ("Does it say the same" in page, "From Small" in page) == (True, True)
    give_own_verdict(attempt=attempt, is_right=is_right, now=now)
    assert rows(attempt) == [("mangiare", verdict)]


def test_a_flagged_sentence_of_the_pack_never_returns(italian, now):
    make_area(italian, {"bimbo": "child"})
    flag_sentence(exercise=current(start(italian, way="into")), now=now)
    assert current(start(italian, way="into")) is None


def test_an_intermediate_learner_does_not_begin_with_a_beginners_grammar(learner, now):
    keys = [each.key for each in curated_bundles()["es"].factors]
    track = make_track(learner, keys, language="es", level="intermediate")
    levels = {each.key: each.level for each in track.bundle.factors}
    assert levels[current(start(track)).content["factor_key"]] == "intermediate"


def scored(path):
    call_command("evaluate_judge", path, "--rules", stdout=(output := StringIO()))
    lines = (line.split(": ") for line in output.getvalue().splitlines())
    return Counter({name: int(count) for name, count in lines})


@pytest.mark.skipif(not JUDGE.is_dir(), reason="It needs the shared data.")
@pytest.mark.one_database
@pytest.mark.parametrize("language", ["de", "es"])
def test_real_learners_faults_are_caught(db, tmp_path, language):
    lines = map(json.loads, (JUDGE / f"learner-{language}.jsonl").read_text().splitlines())
    faulty = [e for e in lines if normalise(e["learner"]) not in map(normalise, e["corrections"])]
    (path := tmp_path / "faulty.jsonl").write_text("\n".join(map(json.dumps, faulty)))
    score = scored(path)
    assert score["false accepts"] <= 0.02 * score["cases"]
    assert score["false accepts"] + score["ungraded"] <= 0.6 * score["cases"]


@pytest.mark.skipif(not JUDGE.is_dir(), reason="It needs the shared data.")
@pytest.mark.one_database
@pytest.mark.parametrize("language", ["de", "el", "es", "fr", "ja", "tr"])
def test_real_translations_are_seldom_rejected(db, language):
    score = scored(JUDGE / f"translations-{language}.jsonl")
    assert score["false rejects"] <= 0.04 * score["cases"]
