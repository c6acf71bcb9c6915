"""Answering a question about a lesson's text, or summarising it, with a passage for each point."""

from pydantic import BaseModel

from apps.lessons.models import Question
from apps.lessons.reading.model_quotes import find_model_quote
from apps.lessons.reading.quotes import find_quote
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import Entries

from .replies import PROMPTS, Wording

MAX_POINTS = 8


class Enquiry(BaseModel):
    title: str
    question: str
    passages: list[str]


class Point(BaseModel):
    statement: Wording
    quote: Wording


class Answer(BaseModel):
    points: Entries[Point]


def limit_points(enquiry: Enquiry, schema: ReplySchema) -> None:
    schema.count("points", least=0 if enquiry.question else 1, most=MAX_POINTS)


def keep_supported(enquiry: Enquiry, output: Answer) -> Answer:
    """No points at all means that the text does not say, so that cannot come of dropping them."""
    if not (output.points or enquiry.question):
        raise InvalidReply("A summary needs at least one point.")
    points: dict[str, Point] = {}
    for point in output.points:
        quotes = (find_model_quote(passage, point.quote) for passage in enquiry.passages)
        if quote := next(filter(None, quotes), None):
            points.setdefault(point.statement, point.model_copy(update={"quote": quote.text}))
    if output.points and not points:
        raise InvalidReply("No quote is in the passages. Copy each one exactly.")
    return output.model_copy(update={"points": list(points.values())})


def keep_answer(run: GenerationRun, output: Answer) -> None:
    if (question := Question.objects.filter(run=run).first()) is None:
        return
    revision, passages = question.revision, ANSWER.input_of(run).passages
    for point in output.points:
        passage, quote = next((p, q) for p in passages if (q := find_quote(p, point.quote)))
        offset = revision.text.index(passage)
        span, _ = revision.spans.get_or_create(start=offset + quote.start, end=offset + quote.end)
        question.statements.create(text=point.statement, span=span)


ANSWER = PromptJob(
    prompt=PROMPTS / "lesson_answer.md",
    input_type=Enquiry,
    output_type=Answer,
    narrow=limit_points,
    check=keep_supported,
    on_success=keep_answer,
    reply_tokens=1000,
)
