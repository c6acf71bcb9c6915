"""The passage that asks for a term, and can be understood with nothing around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from apps.material.spans import Span, span_of

from ..prose import Paragraph
from ..terms import Key
from .signs import Term, Use, terms_of

MIN_WEIGHT = 3.5
MAX_LENGTH = 500
MIN_CLAUSE_LENGTH = 40

_LEANS = re.compile(
    r"(?:[^,]{1,30}, )?\W*(?:this|these|that|those|it|its|they|their|he|his|she|her|here|such)\b"
    r"|.{0,60}\b(?:calls?|called|refers? to) (?:this|these|it|them)\b",
    re.IGNORECASE,
)
_ABOUT_THE_BOOK = re.compile(
    r"\b(?:this|next|previous|last) (?:chapter|section|module|book)\b", re.IGNORECASE
)
_CONTRAST = re.compile(
    r";\s(?:(?:in|by) contrast, |however, )?"
    r"|,\s(?:while|whereas|and(?= (?:an?|the) [^,]+ (?:is|are) ))\s"
)


@dataclass(frozen=True)
class Taught:
    key: Key
    term: str
    passage: Span
    is_defined: bool
    weight: float


def taught_in(text: str, paragraphs: Sequence[Paragraph], headings: list[str]) -> Iterator[Taught]:
    """Each term once, and never two in the same passage."""
    sentences = [s for part in paragraphs for s in part.sentences if len(s.text) <= 2 * MAX_LENGTH]
    openings = {part.sentences[0].start for part in paragraphs if part.sentences}
    taken: set[tuple[int, int]] = set()
    terms = [term for term in terms_of(sentences, headings) if term.weight >= MIN_WEIGHT]
    for term in sorted(terms, key=lambda term: -term.weight):
        for use in _worth_asking(term):
            sentence = sentences[use.number]
            before = None if sentence.start in openings else sentences[use.number - 1]
            passage = _passage(text, use, sentence, before)
            if passage and (passage.start, passage.end) not in taken:
                taken.add((passage.start, passage.end))
                yield Taught(term.key, use.span.text, passage, use.defines, term.weight)
                break


def _worth_asking(term: Term) -> list[Use]:
    """Where a term's sentence is taken, another will do if it says nearly as much."""
    uses = term.introductions
    return [use for use in uses if use.weight >= uses[0].weight / 3]


def _passage(text: str, use: Use, sentence: Span, before: Span | None) -> Span | None:
    """Its own half of a paired definition. "This" brings the sentence that it stands for."""
    if sentence.text.rstrip("\"”’'").endswith("?") or sentence.text.startswith("("):
        return None
    if _ABOUT_THE_BOOK.search(sentence.text):
        return None
    passage = _half(text, use, sentence) if use.defines else sentence
    if _LEANS.match(passage.text):
        passage = sentence
    if _LEANS.match(passage.text):
        if before is None or _LEANS.match(before.text):
            return None
        passage = span_of(text, before.start, sentence.end)
    return passage if len(passage.text) <= MAX_LENGTH else None


def _half(text: str, use: Use, sentence: Span) -> Span:
    joints = list(_CONTRAST.finditer(text, sentence.start, sentence.end))
    if len(joints) != 1:
        return sentence
    first = span_of(text, sentence.start, joints[0].start())
    second = span_of(text, joints[0].end(), sentence.end)
    is_in_brackets = first.text.count("(") > first.text.count(")")
    if is_in_brackets or min(len(first.text), len(second.text)) < MIN_CLAUSE_LENGTH:
        return sentence
    return first if use.span.start < len(first.text) else second
