"""A job of each kind, written as an app would write them."""

from pathlib import Path

from pydantic import BaseModel

from apps.llm.failures import InvalidReply
from apps.llm.jobs import Audio, PromptJob, TranscriptionJob


class Question(BaseModel):
    source: str
    question: str


class Answer(BaseModel):
    answer: str
    quote: str


def check_quote(question, answer):
    if answer.quote not in question.source:
        raise InvalidReply("The quote is not in the source.")
    return answer


def add_to_name(run, text):
    """The owner's name stands in for an app's table, and shows how often a result arrived."""
    run.owner.display_name += text
    run.owner.save()


FIND_QUOTE = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "quote_finder.md",
    input_type=Question,
    output_type=Answer,
    check=check_quote,
    on_success=lambda run, answer: add_to_name(run, answer.answer),
)
MEMO = TranscriptionJob(
    kind="memo",
    load_audio=lambda run: Audio("memo.wav", b"RIFF-sound"),
    on_success=lambda run, transcript: add_to_name(run, transcript.text),
)

QUESTION = Question(source="Athens is the capital of Greece.", question="What is the capital?")
ANSWER = Answer(answer="Athens", quote="Athens is the capital")
