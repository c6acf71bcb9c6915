import pytest
from django.urls import reverse

from apps.practice.operations.answers import InvalidAnswer
from tests.lessons.study.playing import play, question, right_answer, start_only, verdicts
from tests.lessons.world import POEM, PROSE, TERMS, make_lesson
from tests.scripted_model import http_error
from tests.sessions import answer, current
from tests.worker import run_jobs

REFRAIN = """Rain

The wind came over the hill,
And the rain came down,
The miller shuttered his mill,
And the rain came down,
The river ran over the sill."""
TEXT_FOR = dict.fromkeys(["text_recall", "explain_back", "concept_connect"], PROSE)
TYPES = [
    *("text_recall", "vocab_match", "fill_blank", "explain_back", "concept_connect", "quickfire"),
    *("line_prompt", "word_fill", "stanza_reconstruct", "cold_open", "recite", "meaning_probe"),
    "rhythm_tap",
]


@pytest.fixture
def asking(learner):
    def ask(template_id, text=None, **options):
        lesson = make_lesson(learner, text or TEXT_FOR.get(template_id, POEM))
        if template_id in ("quickfire", "concept_connect"):  # They need tidbits already met.
            play(start_only(lesson, "fill_blank"))
        return question(start_only(lesson, template_id, options))

    return ask


def reply(exercise, **response):
    return answer(exercise.session, response)


def page(client, exercise):
    return client.get(exercise.session.get_absolute_url()).text


@pytest.mark.parametrize("name", TYPES)
def test_every_type_is_shown_with_its_source_and_takes_a_right_answer(
    asking, learner_client, model, name
):
    model.always({"note": "Well put.", "verdict": "correct"})
    exercise = asking(name)
    assert exercise.type == name
    assert "Show source" in page(learner_client, exercise)

    attempt = reply(exercise, **right_answer(exercise))
    run_jobs()
    assert verdicts(attempt) == ["correct"] * len(exercise.content["parts"])
    assert f"<mark>{exercise.content['passages'][0]['cited'][:9]}" in page(learner_client, exercise)


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize(("button", "verdict"), [("give_up", "wrong"), ("skipped", "not_tested")])
def test_every_type_can_be_given_up_or_skipped(
    asking, learner_client, model, name, button, verdict
):
    exercise = asking(name)
    response = learner_client.post(reverse("practice:answer", args=[exercise.uuid]), {button: "on"})
    assert response.context["attempt"].verdict == verdict


@pytest.mark.parametrize(
    "name", ["fill_blank", "word_fill", "line_prompt", "cold_open", "text_recall", "explain_back"]
)
def test_the_page_does_not_give_the_answer_away(asking, learner_client, model, name):
    exercise = asking(name)
    shown = page(learner_client, exercise).partition('class="exercise"')[2]
    for expected in right_answer(exercise).values():
        assert not any(line in shown for line in expected.splitlines())


@pytest.mark.parametrize(
    ("typed", "threshold", "verdict"),
    [
        ("a green pigment that absorbs red and blue light", 0.8, "correct"),
        ("green pigment absorbing light", 0.8, "ungraded"),
        ("green pigment absorbing light", 0.5, "correct"),
        ("is not a green pigment that absorbs red and blue light", 0.8, "ungraded"),
    ],
)
def test_text_recall_leaves_a_paraphrase_to_the_learner(asking, typed, threshold, verdict):
    assert reply(asking("text_recall", threshold=threshold), answer=typed).verdict == verdict


@pytest.mark.parametrize(
    ("hint", "text"),
    [("none", ""), ("word_count", "6 words"), ("first_letter", "t·· s······· u···")],
)
def test_text_recall_hints(asking, hint, text):
    assert asking("text_recall", TERMS, hint=hint).content["hint"][:17] == text


def test_a_wrong_choice_names_the_tidbit_it_belongs_to(asking):
    exercise = asking("vocab_match", TERMS, choices=5)
    attempt = reply(exercise, choice=exercise.content["choices"].index({"text": "ion"}))
    assert attempt.judgements.get().mistaken_for.front == "ion"


def test_distractors_come_from_a_list(asking):
    exercise = asking("vocab_match", TERMS, distractors="list", distractor_list="quark, Atom; cell")
    assert {each["text"] for each in exercise.content["choices"]} == {"atom", "quark", "cell"}


@pytest.mark.parametrize(
    ("outcome", "choices"), [({"choices": ["quark", "cell"]}, 3), (http_error(400), 4)]
)
def test_distractors_from_the_model_are_waited_for_and_siblings_stand_in(
    learner_client, learner, model, outcome, choices
):
    model.always(outcome)
    session = start_only(make_lesson(learner, TERMS), "vocab_match", {"distractors": "model"})
    answer(session, {})
    assert "Writing the choices" in learner_client.get(session.get_absolute_url()).text
    run_jobs()
    assert len(current(session).content["choices"]) == choices


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("hope is the thing, with feathers!", "correct"),
        ("Hope is the thing with feathres", "close"),
        ("hittwf", "wrong"),
    ],
)
def test_line_prompt_forgives_punctuation(asking, typed, verdict):
    assert reply(asking("line_prompt"), answer=typed).verdict == verdict


def test_line_prompt_can_take_first_letters(asking):
    assert reply(asking("line_prompt", first_letters=True), answer="h i t twf").verdict == "correct"


def test_a_refrain_gets_enough_context(learner):
    attempts = play(start_only(make_lesson(learner, REFRAIN, form="poem"), "line_prompt"))
    assert [each.exercise.content["prompt"]["text"] for each in attempts[1:]] == [
        "“Rain” begins:",
        "The wind came over the hill,",
        "The wind came over the hill,\nAnd the rain came down,",
        "The miller shuttered his mill,",
        "The miller shuttered his mill,\nAnd the rain came down,",
    ]


def test_identical_lines_are_interchangeable(asking):
    exercise = asking("stanza_reconstruct", REFRAIN)
    order = right_answer(exercise)["order"]
    order[1], order[3] = order[3], order[1]
    assert reply(exercise, order=order).verdict == "correct"


def test_a_misplaced_line_costs_only_itself_and_an_order_must_be_whole(asking):
    exercise = asking("stanza_reconstruct")
    first, *rest = right_answer(exercise)["order"]
    with pytest.raises(InvalidAnswer, match="every piece once"):
        reply(exercise, order=[first] * 4)
    assert verdicts(reply(exercise, order=[*rest, first])) == ["wrong", *["correct"] * 3]


def test_a_dropped_line_costs_only_that_line(asking):
    typed = "hope is the thing with feathers that perches in the soul and never stops at all"
    attempt = reply(asking("cold_open"), answer=typed)
    assert (verdicts(attempt), attempt.score) == (["correct", "correct", "wrong", "correct"], 0.75)


def test_recite_takes_the_learners_word_for_the_misses(asking):
    assert verdicts(reply(asking("recite"), missed=[6])) == [*["correct"] * 6, "wrong", "correct"]


def test_word_fill_needs_every_word(asking):
    exercise = asking("word_fill", blanks=2)
    assert reply(exercise, **right_answer(exercise) | {"answer_1": "soup"}).verdict == "wrong"


def test_an_expired_timer_is_kept_on_the_attempt(asking, learner_client):
    exercise = asking("quickfire", pass_mark=2)
    attempt = reply(exercise, answer_0=exercise.content["parts"][0]["answer"], timed_out="on")
    assert attempt.timed_out
    assert [each.reason for each in attempt.standing_judgements][1:] == ["time ran out"] * 4
    assert "The pass mark is 2." in page(learner_client, exercise)


@pytest.mark.parametrize(
    ("taps", "verdict"), [("1001010", "correct"), ("1001001", "wrong"), ("100101", "wrong")]
)
def test_rhythm_is_checked_for_syllables_and_stress(asking, taps, verdict):
    assert reply(asking("rhythm_tap"), taps=taps).verdict == verdict


def test_a_line_with_an_unknown_word_is_not_tapped(asking):
    exercise = asking("rhythm_tap", POEM.replace("feathers", "zorgles"))
    assert exercise.content["answer"]["text"] == "That perches in the soul,"


def test_an_explanation_is_graded_on_the_rubric(asking, model):
    exercise = asking("explain_back", TERMS, rubric="Mentions elements.", minimum_length=10)
    with pytest.raises(InvalidAnswer, match="at least 10 characters"):
        reply(exercise, answer="tiny")
    model.queue({"note": "Of what?", "verdict": "close"})
    attempt = reply(exercise, answer="a very small piece")
    assert verdicts(attempt) == ["ungraded"]

    run_jobs()
    judgement = attempt.standing_judgements.get()
    assert (judgement.verdict, judgement.reason, judgement.method) == ("close", "Of what?", "model")
    assert model.requests[0].data == {
        "question": "Explain this in your own words\natom",
        "reference": "the smallest unit of an element",
        "rubric": "Mentions elements.",
        "answer": "a very small piece",
    }


def test_a_failed_grading_offers_retry_and_self_grading(asking, learner_client, model):
    model.always(http_error(400))
    exercise = asking("meaning_probe")
    reply(exercise, answer="Hope is like a bird that never gives up.")
    run_jobs()
    shown = page(learner_client, exercise)
    assert "Retry" in shown
    assert "I was right" in shown


def test_a_stanza_too_long_to_type_is_asked_in_parts(asking):
    verse = "\n".join(f"And so the river runs to sea, day {number}," for number in range(14))
    assert asking("cold_open", verse).content["prompt"]["text"].endswith("Stanza 1, lines 1–7")
