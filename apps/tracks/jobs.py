"""Asking the model for an area's words."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun

from .limits import MAX_NOTE_LENGTH, MAX_WORD_LENGTH
from .models import Proposal, Suggestion

WORDS_A_RUN = 15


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


class SuggestedWord(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    word: str
    meaning: str
    reading: str = ""
    note: str = ""


class SuggestedWords(BaseModel):
    words: list[SuggestedWord]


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


def check_words(request: WordRequest, output: SuggestedWords) -> None:
    for each in output.words:
        if not each.word or not each.meaning:
            raise InvalidReply("Every entry needs a word and a meaning.")
        longest = max(map(len, (each.word, each.meaning, each.reading)))
        if longest > MAX_WORD_LENGTH or len(each.note) > MAX_NOTE_LENGTH:
            raise InvalidReply("Keep every field to a few words.")
        if "\x00" in each.word + each.meaning + each.reading + each.note:
            raise InvalidReply("Use no null characters.")
    if not unheard(output.words, request.leave_out):
        raise InvalidReply("Give words that are not in `leave_out`.")


def save_words(run: GenerationRun, output: SuggestedWords) -> None:
    proposal = Proposal.with_bin.filter(run=run).first()
    if proposal is None:
        return
    if proposal.replacing:
        proposal.suggestions.filter(pruned=False).delete()
    Suggestion.objects.bulk_create(
        Suggestion(proposal=proposal, run=run, **each.model_dump())
        for each in unheard(output.words, SUGGEST_WORDS.input_of(run).leave_out)
    )


SUGGEST_WORDS = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "suggest_words.md",
    input_type=WordRequest,
    output_type=SuggestedWords,
    check=check_words,
    on_success=save_words,
)
