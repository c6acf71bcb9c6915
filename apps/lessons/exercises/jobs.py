"""What exercises ask of a model."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel

from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import ANY_CASE, Entries, clipped
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Judgement, Method, Verdict
from apps.practice.operations.judgements import settle_ungraded

from .gaps import bare
from .marks import Mark

PROMPTS = Path(__file__).parent / "prompts"
DEFAULT_RUBRIC = "Says what the reference says, in any words, and nothing that contradicts it."
LONGEST_NOTE = 600


class ShortAnswer(BaseModel):
    question: str
    reference: str
    rubric: str = DEFAULT_RUBRIC
    answer: str


class Marking(BaseModel):
    note: Annotated[str, clipped(LONGEST_NOTE)] = ""
    verdict: Annotated[Literal["correct", "close", "wrong"], ANY_CASE]


def settle(run: GenerationRun, marking: Marking) -> None:
    waiting = Judgement.objects.filter(run=run, verdict=Verdict.UNGRADED, superseded=False).first()
    if waiting is None or run.finished_at is None:
        return
    attempt = waiting.attempt
    mark = Mark(Verdict(marking.verdict)).through(attempt.exercise.content["hook"])
    ruling = Ruling(waiting.card_id, mark.verdict, marking.note)
    grade = Grade([ruling], Method.MODEL, run=run)
    settle_ungraded(attempt=attempt, grade=grade, now=run.finished_at)


GRADE_BY_RUBRIC = PromptJob(
    prompt=PROMPTS / "grade_by_rubric.md",
    input_type=ShortAnswer,
    output_type=Marking,
    on_success=settle,
    temperature=0,
)


class ChoiceQuestion(BaseModel):
    question: str
    answer: str
    count: int


class Distractors(BaseModel):
    choices: Entries[str]


def ask_for_count(question: ChoiceQuestion, schema: ReplySchema) -> None:
    schema.count("choices", least=question.count, most=question.count)


def check_distractors(question: ChoiceQuestion, output: Distractors) -> Distractors:
    wrong = [each for each in output.choices if bare(each) not in ("", bare(question.answer))]
    if not wrong:
        raise InvalidReply("Give choices that differ from the answer.")
    return Distractors(choices=wrong)


WRITE_DISTRACTORS = PromptJob(
    prompt=PROMPTS / "write_distractors.md",
    input_type=ChoiceQuestion,
    output_type=Distractors,
    narrow=ask_for_count,
    check=check_distractors,
)
