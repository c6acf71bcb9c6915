"""What a model is told about a mistake, and what it may say back."""

from typing import Annotated

from pydantic import BaseModel, Field, OnErrorOmit

from apps.lessons.reading.model_quotes import find_model_quote
from apps.llm.failures import InvalidReply
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import ANY_CASE, NULL_IS_EMPTY, Entries, clipped

from .causes import Cause

MAX_ENTRIES = 4
MAX_WRONG_ANSWERS = 3
MAX_QUOTE_LENGTH = 1000
# As the prompt lists them.
PARTS_BY_CAUSE = {
    Cause.NOT_UNDERSTOOD: {"explanation", "quote", "questions"},
    Cause.MISREAD: {"questions"},
    Cause.SLIP: {"checklist", "questions"},
    Cause.MIXED_UP: {"explanation", "questions"},
    Cause.FORGOT: {"hook"},
}

Short = Annotated[str, Field(min_length=1, max_length=300)]
Quote = Annotated[str, clipped(MAX_QUOTE_LENGTH)]


class Studied(BaseModel):
    name: str
    meaning: str
    language: str
    source: str = Field(description="The passage or note that it rests on, if any.")


class WrongAnswer(BaseModel):
    question: str
    expected: str
    given: str


class Mistake(BaseModel):
    studied: Studied
    wrong_answers: list[WrongAnswer]
    times_right: int
    causes: list[Cause]
    confused_with: Studied | None = None
    native_language: str


class Diagnosis(BaseModel):
    cause: Annotated[Cause, ANY_CASE]
    evidence: Annotated[Short, clipped(300)]


class CoachedQuestion(BaseModel):
    prompt: Short
    right: Short
    wrong: Entries[Short]


class Coaching(BaseModel):
    explanation: Annotated[str, clipped(1500)] = ""
    quote: Quote = ""
    checklist: Annotated[list[OnErrorOmit[Short]], NULL_IS_EMPTY] = []
    hook: Annotated[str, clipped(300)] = ""
    questions: Annotated[list[OnErrorOmit[CoachedQuestion]], NULL_IS_EMPTY] = []


class Rewrite(BaseModel):
    front: Short
    back: Annotated[str, Field(min_length=1, max_length=1000)]
    quote: Quote = ""


def offer_causes(mistake: Mistake, schema: ReplySchema) -> None:
    schema.allow("cause", [cause.value for cause in mistake.causes])


def ask_for_what_the_cause_needs(mistake: Mistake, schema: ReplySchema) -> None:
    schema.count("checklist", most=MAX_ENTRIES)
    schema.count("questions", most=MAX_ENTRIES)
    for field in Coaching.model_fields:
        if field not in PARTS_BY_CAUSE.get(mistake.causes[0], Coaching.model_fields):
            schema.drop(field)


def check_diagnosis(mistake: Mistake, diagnosis: Diagnosis) -> Diagnosis:
    if diagnosis.cause not in mistake.causes:
        raise InvalidReply("The cause must be one of `causes`.")
    return diagnosis


def check_coaching(mistake: Mistake, coaching: Coaching) -> Coaching:
    quote, explanation = _own_words(mistake, coaching.quote), coaching.explanation
    if mistake.causes == [Cause.NOT_UNDERSTOOD] and mistake.studied.source and not quote:
        explanation = ""  # It does not rest on the source.
    questions = [each for each in map(_with_wrong_answers, coaching.questions) if each.wrong]
    kept = Coaching(
        explanation=explanation,
        quote=quote,
        checklist=coaching.checklist[:MAX_ENTRIES],
        hook=coaching.hook,
        questions=questions[:MAX_ENTRIES],
    )
    if not (kept.explanation or kept.checklist or kept.hook or kept.questions):
        raise InvalidReply(
            "Give what the cause calls for. A question needs wrong answers that differ from its "
            "right one, and `quote` must be copied from `studied.source`."
        )
    return kept


def check_rewrite(mistake: Mistake, rewrite: Rewrite) -> Rewrite:
    quote = _own_words(mistake, rewrite.quote)
    if mistake.studied.source and not quote:
        raise InvalidReply("`quote` must be copied from `studied.source`.")
    return rewrite.model_copy(update={"quote": quote})


def _with_wrong_answers(question: CoachedQuestion) -> CoachedQuestion:
    """Case is compared too, since it may be the very detail that is being practised."""
    right = question.right.strip()
    wrong = [
        each for each in dict.fromkeys(map(str.strip, question.wrong)) if each not in ("", right)
    ]
    return question.model_copy(update={"wrong": wrong[:MAX_WRONG_ANSWERS]})


def _own_words(mistake: Mistake, quote: str) -> str:
    """The quote as the source has it, or nothing."""
    found = find_model_quote(mistake.studied.source, quote)
    return found.text if found else ""
