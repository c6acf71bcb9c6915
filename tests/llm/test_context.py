"""Every prompt fits the model's context, with room for the reply."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.lessons.creation.portions import portions, tokens_as_sent
from apps.llm.tokens import context_size, estimate_tokens
from apps.remediation.jobs import COACH
from apps.tracks.jobs import SUGGEST_WORDS
from tests.jobs.scripts import job_about
from tests.llm import jobs
from tests.llm.jobs import ANSWER, FIND_QUOTE, QUESTION, Question
from tests.llm.test_prompt_pins import every_prompt, pins

LONG = Question(source=QUESTION.source * 1000, question="")


def tokens_asked_for(request):
    sent = request.json
    return sent["max_tokens"] + sum(estimate_tokens(each["content"]) for each in sent["messages"])


def pinned_input(job):
    return job.input_type.model_validate(pins(job)["cases"][0]["input"])


@pytest.mark.parametrize(
    ("url", "chosen", "size"),
    [
        ("https://api.openai.com/v1", None, 128_000),
        ("http://127.0.0.1:11434/v1", None, 4096),
        ("http://127.0.0.1:11434/v1", 32_000, 32_000),
    ],
)
def test_the_context_is_small_unless_it_is_known_to_be_large(settings, url, chosen, size):
    settings.MODEL_API_URL, settings.MODEL_CONTEXT = url, chosen
    assert context_size() == size


@every_prompt
def test_every_prompt_leaves_room_for_its_input_in_the_smallest_context(job):
    assert job.room_beside(pinned_input(job)) > 1000


def test_an_overflow_is_not_sent_and_says_how_much_fits(model, finish):
    run = finish(LONG)
    assert (run.failure, model.requests) == ("too_large", [])
    assert job_about(run).reason == (
        "This is too much to send to the AI model at once. "
        "It has 32,027 characters, and about 9,700 fit."
    )
    assert "MNEMO_MODEL_CONTEXT" in run.detail


def test_a_larger_context_takes_it(model, settings, finish):
    settings.MODEL_CONTEXT = 16_000
    model.queue(ANSWER)
    assert finish(LONG).succeeded


def test_a_full_prompt_and_its_repair_both_leave_room_for_the_reply(model, finish, monkeypatch):
    monkeypatch.setattr(jobs, "FIND_QUOTE", replace(FIND_QUOTE, expendable=("source",)))
    model.queue("Well now. " * 500, ANSWER)
    assert finish(LONG).succeeded
    for request in model.requests:
        assert request.json["max_tokens"] >= 600
        assert tokens_asked_for(request) <= 4096


def test_words_that_there_was_no_room_to_name_are_still_left_out():
    request = pinned_input(SUGGEST_WORDS)
    request.leave_out = [f"λέξη {number}" for number in range(1000)]
    sent = json.loads(SUGGEST_WORDS.document_for(request))["leave_out"]
    assert (sent[0], "λέξη 999" in sent) == ("λέξη 0", False)
    reply = {"words": [{"word": word, "meaning": "word"} for word in ("λέξη 999", "νέα")]}
    kept = SUGGEST_WORDS.read_reply(request, json.dumps(reply)).words
    assert [each.word for each in kept] == ["νέα"]


def test_a_long_passage_is_cut_for_coaching():
    mistake = pinned_input(COACH)
    mistake.studied.source *= 1000
    assert estimate_tokens(COACH.document_for(mistake)) <= COACH.input_tokens


@given(
    st.lists(st.tuples(st.sampled_from(["A word. ", "水", '1,"\n', "\n\n"]), st.integers(0, 300))),
    st.integers(100, 500),
)
def test_portions_fit_and_make_up_the_text(runs, tokens):
    text = "".join(unit * times for unit, times in runs)
    found = portions(text, size=1000, tokens=tokens)
    assert "".join(text[each.start : each.end] for each in found) == text
    assert all(tokens_as_sent(each.text) <= tokens for each in found)
