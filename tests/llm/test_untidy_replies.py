"""One bad entry costs only itself. The judge's replies are in `tests/drills/`."""

import json

import pytest

from apps.lessons.creation.jobs.answers import ANSWER, Enquiry
from apps.lessons.creation.jobs.notes import WRITE_NOTES, Verses
from apps.lessons.creation.jobs.prose import WRITE_TIDBITS
from apps.lessons.exercises.jobs import GRADE_BY_RUBRIC, WRITE_DISTRACTORS
from apps.lessons.reading.model_quotes import find_model_quote
from apps.llm.failures import InvalidReply
from apps.remediation.jobs import COACH, DIAGNOSE, REWRITE
from apps.tracks.jobs import SUGGEST_WORDS
from tests.llm.test_context import pinned_input

OWLS = Enquiry(title="Owls", question="When?", passages=["Most owls hunt at night, in silence."])


def read(job, reply, data=None):
    return job.read_reply(data or pinned_input(job), json.dumps(reply))


@pytest.mark.parametrize(
    ("text", "quote", "found"),
    [
        ("Most owls hunt, we hear.", "Owls hunt.", "owls hunt,"),
        ("Most owls hunt at night.", "OWLS HUNT!", "owls hunt"),
        ("İzmir'de Ο ΔΡΟΜΟΣ.", "ο δρομος", "Ο ΔΡΟΜΟΣ"),
        ("猫は寝る、犬は走る。", "猫は寝る。", "猫は寝る、"),
        ("So, owls hunt. Do they?", "\n\n**Owls hunt.**", "owls hunt."),
        ("So, owls hunt at night.", "“Owls hunt”", "owls hunt"),
        ("It is impossible.", "Possible.", None),
        ("It costs 3.50 now.", "it costs 3.", None),
        ("Owls, hunt.", "Owls hunt.", None),
        ("Owls hunt.", "…", None),
    ],
)
def test_a_quote_may_differ_in_case_and_final_punctuation(text, quote, found):
    span = find_model_quote(text, quote)
    assert (span and text[span.start : span.end]) == found


def test_an_answer_keeps_its_supported_points_with_the_texts_own_words():
    good = {"statement": "At night.", "quote": "Owls hunt at night."}
    points = [{"statement": "By day.", "quote": "Owls love sun"}, {"statement": ""}, good, good]
    kept = read(ANSWER, {"points": points}, OWLS).points
    assert [(each.statement, each.quote) for each in kept] == [("At night.", "owls hunt at night,")]


def test_an_answer_of_only_broken_points_is_not_taken_for_no_answer():
    with pytest.raises(InvalidReply, match="quote"):
        read(ANSWER, {"points": [{"statement": "At night."}]}, OWLS)


def test_a_word_list_loses_only_its_bad_entries():
    words = [
        {"word": "το νερό", "meaning": " "},
        "το ψωμί",
        {"word": "λα" * 5000, "meaning": "la"},
        {"word": "το γάλα", "meaning": "milk", "reading": None, "note": "Long. " * 5000},
    ]
    [kept] = read(SUGGEST_WORDS, {"words": words}).words
    assert (kept.word, kept.reading, kept.note[-1]) == ("το γάλα", "", "…")


def test_a_tidbit_needs_no_tags():
    owl = {"concept": "owl", "definition": "An owl hunts.", "quote": "Hunt at night.", "tags": [""]}
    kept = read(WRITE_TIDBITS, {"tidbits": [owl, {"concept": "bat"}]}).tidbits
    assert [(each.concept, each.tags) for each in kept] == [("owl", [])]


def test_a_line_with_two_notes_or_none_goes_without():
    verses = Verses(title="", author="", lines=[{"number": n, "text": "La"} for n in (1, 2, 3)])
    notes = [{"number": number, "meaning": "A song."} for number in (1, 1, 3)]
    assert [each.number for each in read(WRITE_NOTES, {"notes": notes}, verses).notes] == [3]


def test_distractors_lose_the_right_answer():
    assert read(WRITE_DISTRACTORS, {"choices": ["Ion", None, "atom"]}).choices == ["atom"]


def test_a_verdict_or_a_cause_may_have_capitals():
    assert read(GRADE_BY_RUBRIC, {"verdict": "Close", "note": None}).verdict == "close"
    assert read(DIAGNOSE, {"cause": "Forgot", "evidence": "Hm. " * 200}).cause == "forgot"


def test_coaching_keeps_its_sound_questions_and_drops_an_unfounded_explanation():
    questions = [
        {"prompt": "A?", "right": "xylem", "wrong": ["xylem"]},
        {"prompt": "B?", "right": "xylem", "wrong": ["xylem", "phloem", ""]},
        {"prompt": "C?"},
    ]
    kept = read(COACH, {"explanation": "Magic.", "quote": "It is magic", "questions": questions})
    assert (kept.explanation, kept.quote) == ("", "")
    assert [(each.prompt, each.wrong) for each in kept.questions] == [("B?", ["phloem"])]


def test_a_rewrite_stores_the_sources_own_words():
    reply = {"front": "xylem", "back": "It carries water", "quote": "Carries Water"}
    assert read(REWRITE, reply).quote == "carries water"
