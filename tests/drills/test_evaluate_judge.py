import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from apps.drills.evaluation.formats import parse_line
from apps.llm.models import GenerationRun
from apps.practice.case_files import read_cases
from tests.drills.scripts import marks
from tests.scripted_model import http_error

TRANSLATIONS = {"source": "Go.", "accepted": ["Geh.", "Geht.", "Gehen Sie."]}
FAULTY = {"learner": "Ich gehen.", "corrections": ["Ich gehe."], "has_error": True}
SOUND = {"learner": "Ich gehe.", "corrections": ["Ich gehe."], "has_error": False}
MISSPELT = {"typed": "wierd", "intended": "weird"}


@pytest.fixture
def evaluate(tmp_path, db):
    def evaluate(*lines, **options):
        file, out = tmp_path / "cases.jsonl", StringIO()
        file.write_text("\n".join(map(json.dumps, lines)))
        call_command("evaluate_judge", file, stdout=out, **options)
        return out.getvalue()

    return evaluate


def report(cases, accepts, rejects, ungraded=0):
    return (
        f"cases: {cases}\nfalse accepts: {accepts}\nfalse rejects: {rejects}\n"
        f"ungraded: {ungraded}\n"
    )


@pytest.mark.parametrize(
    ("verdict", "accepts", "rejects"), [("correct", 2, 0), ("close", 0, 3), ("wrong", 0, 4)]
)
def test_verdicts_are_scored_against_the_labels(evaluate, model, verdict, accepts, rejects):
    model.always(marks(verdict))
    assert evaluate(TRANSLATIONS, FAULTY, SOUND, MISSPELT) == report(5, accepts, rejects)


def test_the_judge_sees_only_the_first_translation_as_the_key(evaluate, model):
    model.always(marks())
    assert evaluate(TRANSLATIONS | {"language": "de"}, limit=1) == report(1, 0, 0)
    asked = model.requests[0].data
    assert (asked["references"], asked["answer"]) == (["Geh."], "Geht.")
    assert asked["answer_language"] == "German"
    schema = model.requests[0].json["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == ["is_translation", "overall"]


@pytest.mark.parametrize(("verdict", "accepts", "rejects"), [("correct", 2, 0), ("close", 0, 1)])
def test_short_answers_go_to_the_lesson_grader(evaluate, model, verdict, accepts, rejects):
    model.always({"verdict": verdict, "note": ""})
    line = {"question": "Why does ice float?", "reference": "It is less dense.", "answer": "Air."}
    lines = [line | {"label": label} for label in ("Correct", "incorrect", "contradictory")]
    assert evaluate(*lines) == report(3, accepts, rejects)
    assert set(GenerationRun.objects.values_list("kind", flat=True)) == {"grade_by_rubric"}


def test_a_failed_case_is_ungraded(evaluate, model):
    model.queue(http_error(500), marks())
    assert evaluate(TRANSLATIONS) == report(2, 0, 0, ungraded=1)


def test_it_gives_up_on_a_model_that_always_fails(evaluate, model):
    model.always(http_error(401))
    with pytest.raises(CommandError, match=r"No case could be graded.*refused the key"):
        evaluate(*[SOUND] * 30)
    assert len(model.requests) == 10


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (SOUND, "There is no model"),
        ({"learner": "a", "has_error": True}, 'Line 1 has no "corrections"'),
        (SOUND | {"has_error": "perhaps"}, 'Line 1 has a bad "has_error"'),
        (["a"], "Line 1 is not a JSON object"),
        ({"source": "Go.", "accepted": ["Geh."]}, "no sentence with a second translation"),
    ],
)
def test_what_cannot_be_scored_is_named(evaluate, line, message):
    with pytest.raises(CommandError, match=message):
        evaluate(line)


def test_every_line_of_the_labelled_files_gives_a_case(shared_data):
    files = sorted((shared_data / "judge").glob("*.jsonl"))
    assert files
    for file in files:
        assert all(line.cases() for line in read_cases(file, parse_line)), file.name
