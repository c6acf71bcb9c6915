"""Asking the model for an area's words."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict

from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import Entries, clipped

from .limits import MAX_NOTE_LENGTH, MAX_WORD_LENGTH
from .models import Proposal, Suggestion

WORDS_A_RUN = 15
TOKENS_PER_WORD = 80
IN_LATIN_SCRIPT = regex.compile(r"[\p{Latin}\P{Letter}]+")


class WordRequest(BaseModel):
    language: str
    meanings_in: str
    level: str
    goal: str
    description: str
    guidance: str
    tags: list[str]
    count: int = WORDS_A_RUN
    leave_out: list[str]
    replacing: list[str] = []


def _a_few_words(text: str) -> str:
    if not 0 < len(text) <= MAX_WORD_LENGTH:
        raise ValueError(f"must have from 1 to {MAX_WORD_LENGTH} characters")
    return text


class SuggestedWord(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    word: Annotated[str, AfterValidator(_a_few_words)]
    meaning: Annotated[str, AfterValidator(_a_few_words)]
    reading: Annotated[str, clipped(MAX_WORD_LENGTH)] = ""
    note: Annotated[str, clipped(MAX_NOTE_LENGTH)] = ""


class SuggestedWords(BaseModel):
    words: Entries[SuggestedWord]


def spelling(word: str) -> str:
    """Equal for two writings of one word. Accents count, since they can tell words apart."""
    return " ".join(unicodedata.normalize("NFC", word).casefold().split())


def unheard(words: Iterable[SuggestedWord], known: Iterable[str]) -> list[SuggestedWord]:
    """Models repeat themselves whatever they are told."""
    seen = set(map(spelling, known))
    fresh = []
    for each in words:
        if spelling(each.word) not in seen:
            seen.add(spelling(each.word))
            fresh.append(each)
    return fresh[:WORDS_A_RUN]


def limit_words(request: WordRequest, schema: ReplySchema) -> None:
    schema.count("words", least=1, most=request.count)


def keep_unheard(request: WordRequest, output: SuggestedWords) -> SuggestedWords:
    if not (words := unheard(output.words, request.leave_out)):
        raise InvalidReply("Give words that are not in `leave_out`.")
    for each in words:
        # A small model invents one even so, and a reading is accepted as an answer.
        if IN_LATIN_SCRIPT.fullmatch(each.word):
            each.reading = ""
    return SuggestedWords(words=words)


def save_words(run: GenerationRun, output: SuggestedWords) -> None:
    proposal = Proposal.with_bin.filter(run=run).first()
    if proposal is None:
        return
    if proposal.replacing:
        proposal.suggestions.filter(pruned=False).delete()
    Suggestion.objects.bulk_create(
        Suggestion(proposal=proposal, run=run, **each.model_dump()) for each in output.words
    )


SUGGEST_WORDS = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "suggest_words.md",
    input_type=WordRequest,
    output_type=SuggestedWords,
    narrow=limit_words,
    check=keep_unheard,
    on_success=save_words,
    reply_tokens=WORDS_A_RUN * TOKENS_PER_WORD,
    expendable=("leave_out", "replacing"),
)
