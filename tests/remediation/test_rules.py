import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.remediation.causes import Cause
from apps.remediation.rules import Evidence, Miss, Other, suggestions
from apps.remediation.slips import near_misses, slip_in
from apps.remediation.treatments.hooks import cue

KENNEN = Other(1, "kennen")


def best(*misses, **evidence):
    suggestion = next(suggestions(Evidence(misses, **{"times_right": 2} | evidence)))
    return suggestion.cause, suggestion.evidence


def miss(given="", **fields):
    return Miss("the dog", "der Hund", "de", given, **fields)


@pytest.mark.parametrize(
    ("misses", "cause", "evidence"),
    [
        ([miss("x", answer_to=KENNEN)] * 2, "mixed_up", "Twice you typed the answer to “kennen”."),
        (
            [miss("x", answer_to=KENNEN, chosen=True)],
            "mixed_up",
            "Once you chose the answer to “kennen”.",
        ),
        ([miss("the dog")], "misread", "Once you answered in the language of the question."),
        (
            [miss("hound", in_prompts_language=True)],
            "misread",
            "Once you answered in the language of the question.",
        ),
        ([miss("die Hund")] * 3, "slip", "3 times you slipped on the article."),
        ([miss("Hund der")], "slip", "Once you slipped on the word order."),
        ([miss("der Hundes")], "slip", "Once you slipped on the ending."),
        ([miss("der H", timed_out=True)], "out_of_time", "Once the clock ran out."),
        ([miss()], "forgot", "You had it right twice, and then drew a blank."),
        ([miss("Baum")], "forgot", "Your answers show no pattern."),
        (
            [miss("die Hund"), miss("x", answer_to=KENNEN), miss("x", answer_to=KENNEN)],
            "mixed_up",
            "Twice you typed the answer to “kennen”.",
        ),
    ],
)
def test_what_was_answered_points_to_a_cause(misses, cause, evidence):
    assert best(*misses) == (cause, evidence)


def test_never_once_right_is_understanding():
    assert best(miss(), times_right=0) == ("not_understood", "You have not had it right yet.")


def test_a_weak_dependency_is_understanding():
    assert best(miss(), weak_prerequisite=Other(2, "Cases")) == (
        "not_understood",
        "It builds on “Cases”, which is shaky too.",
    )


def test_a_verdict_overturned_twice_blames_the_question_whatever_else_was_answered():
    assert best(miss("die Hund"), times_overturned=1)[0] == "slip"
    assert best(miss("die Hund"), times_overturned=2)[0] == "faulty"


@pytest.mark.parametrize(
    ("given", "expected", "language", "slip"),
    [
        ("ich gehst heim", "ich gehe heim", "de", "ending"),
        ("la perro", "el perro", "es", "article"),
        ("la eau", "l'eau", "fr", "article"),
        ("食べます", "食べました", "ja", "ending"),
        ("car", "cat", "en", None),
        ("wissen", "kennen", "de", None),
        ("die", "der", "de", "article"),
        ("ein", "einen", "de", "article"),
        ("Ich brauche ein Koffer.", "Ich brauche einen Koffer.", "de", "article"),
        ("mit einer Freund", "mit einem Freund", "de", "article"),
        ("Wir gehen im Museum.", "Wir gehen ins Museum.", "de", "article"),
        ("Wir gehen zum Museum.", "Wir gehen ins Museum.", "de", None),
        ("Θέλω ο καφέ.", "Θέλω τον καφέ.", "el", "article"),
        ("Je bois du eau.", "Je bois de l'eau.", "fr", "article"),
        ("unas libros", "unos libros", "es", "article"),
        ("der", "Hund", "de", None),
    ],
)
def test_slips(given, expected, language, slip):
    assert slip_in(given, expected, language) == slip


def test_near_misses_change_the_article_or_the_order():
    assert near_misses("el perro", "es")[:2] == ["la perro", "las perro"]
    assert near_misses("to give it up", "en") == ["to it give up"]
    assert near_misses("gehen", "de") == []


def test_cues_fade():
    assert [cue("der Hund", share=0.5), cue("der Hund", share=0)] == ["d·· Hu··", "d·· H···"]
    assert cue("犬", share=0.5) == "·"


@given(
    st.lists(st.builds(Miss, st.text(), st.text(), st.sampled_from(["", "de", "ja"]), st.text())),
    st.integers(0, 5),
)
def test_any_answers_end_in_a_suggestion_with_its_evidence(misses, times_right):
    found = list(suggestions(Evidence(misses, times_right)))
    assert found[-1].cause == Cause.FORGOT
    assert all(each.evidence.endswith(".") for each in found)
