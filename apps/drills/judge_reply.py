"""What the judge writes, and the marking that can be read from it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    OnErrorOmit,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.json_schema import SkipJsonSchema

from apps.llm.schemas import ReplySchema
from apps.llm.tidying import ANY_CASE, clipped

from .briefs import word_meant
from .marking import Mark, Marking, OverallMark, Submission, WordMark

MAX_NOTE_LENGTH = 500
UNGRADED = Mark(note="", verdict="ungraded")
NOT_ASKED = Mark(note="", verdict="not_tested")

Note = Annotated[str, clipped(MAX_NOTE_LENGTH)]
RowVerdict = Annotated[Literal["correct", "close", "wrong", "not_tested"], ANY_CASE]


class OnWhole(BaseModel):
    note: Note = ""
    verdict: Annotated[Literal["correct", "close", "wrong"], ANY_CASE]


class OnGrammar(BaseModel):
    note: Note = ""
    verdict: RowVerdict


class OnWord(BaseModel):
    word: str
    note: Note = ""
    verdict: RowVerdict


def _none_if_bad(given: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(given)
    except ValidationError:
        return None


NONE_IF_BAD = WrapValidator(_none_if_bad)


class JudgeReply(BaseModel):
    """Only the verdict on the whole answer has to be in order."""

    is_translation: bool
    overall: OnWhole
    grammar: Annotated[OnGrammar | SkipJsonSchema[None], NONE_IF_BAD] = None
    words: Annotated[list[OnErrorOmit[OnWord]] | SkipJsonSchema[None], NONE_IF_BAD] = None


def ask_only_for_what_is_tested(submission: Submission, schema: ReplySchema) -> None:
    if submission.grammar is None:
        schema.drop("grammar")
    if words := [each.word for each in submission.words]:
        schema.allow("word", words, of=OnWord)
        schema.count("words", least=len(words), most=len(words))
    else:
        schema.drop("words")


def marking_in(reply: JudgeReply, submission: Submission) -> Marking:
    """A row for each thing that was asked about, and for nothing else."""
    asked = [each.word for each in submission.words]
    words = []
    for word in asked:
        given = [each for each in reply.words or [] if word_meant(each.word, asked) == word]
        words.append(WordMark(word=word, **_agreed(given).model_dump()))
    grammar = _agreed([reply.grammar] if reply.grammar else [])
    return Marking(
        is_translation=reply.is_translation,
        overall=OverallMark(note=reply.overall.note, verdict=reply.overall.verdict),
        grammar=grammar if submission.grammar else NOT_ASKED,
        words=words,
    )


def _agreed(given: Sequence[OnGrammar | OnWord]) -> Mark:
    if len({each.verdict for each in given}) != 1:
        return UNGRADED
    return Mark(note=given[0].note, verdict=given[0].verdict)
