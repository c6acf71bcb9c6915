"""The job that writes a sentence and its answer key."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, OnErrorOmit

from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import NULL_IS_EMPTY
from apps.practice.matching import normalise

from .briefs import Grammar, Word, word_meant

LONGEST_SENTENCE = 300
MOST_OTHER_ANSWERS = 12

Texts = Annotated[list[OnErrorOmit[str]], NULL_IS_EMPTY]


class SentenceBrief(BaseModel):
    language: str
    native_language: str
    answer_language: str
    level: str
    goal: str
    topic: str
    grammar: Grammar | None
    words: list[Word]
    avoid: list[str]


class WrittenSentence(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    sentence: str
    translation: str
    other_answers: Texts = []
    words_used: Texts = []


def offer_words(brief: SentenceBrief, schema: ReplySchema) -> None:
    schema.count("other_answers", most=MOST_OTHER_ANSWERS)
    if brief.words:
        schema.allow("words_used", [each.word for each in brief.words])
        schema.count("words_used", least=1, most=len(brief.words))
    else:
        schema.drop("words_used")


def check_sentence(brief: SentenceBrief, written: WrittenSentence) -> WrittenSentence:
    if not (_is_sentence(written.sentence) and _is_sentence(written.translation)):
        raise InvalidReply(f"Every sentence needs words, in {LONGEST_SENTENCE} characters at most.")
    sentence, translation = normalise(written.sentence), normalise(written.translation)
    if sentence == translation:
        raise InvalidReply(
            f"Write the sentence in {brief.language}, and the translation in "
            f"{brief.native_language}."
        )
    if sentence in map(normalise, brief.avoid):
        raise InvalidReply("That sentence is in `avoid`. Write a different one.")

    offered = [each.word for each in brief.words]
    meant = {word_meant(each, offered) for each in written.words_used}
    used = [word for word in offered if word in meant]
    if offered and not used:
        raise InvalidReply("Use at least one of `words`, and list it in `words_used`.")

    others = list(dict.fromkeys(filter(_is_sentence, written.other_answers)))
    shown = translation if brief.answer_language == brief.language else sentence
    if shown in map(normalise, others):  # Then the rest may be in the wrong language too.
        others = []
    kept = {"other_answers": others[:MOST_OTHER_ANSWERS], "words_used": used}
    return written.model_copy(update=kept)


def _is_sentence(text: str) -> bool:
    return len(text) <= LONGEST_SENTENCE and bool(normalise(text))


WRITE_SENTENCE = PromptJob(
    prompt=Path(__file__).parent / "prompts" / "write_sentence.md",
    input_type=SentenceBrief,
    output_type=WrittenSentence,
    narrow=offer_words,
    check=check_sentence,
    expendable=("avoid",),
)
