"""The passage that asks for a term, and can be understood with nothing around it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from apps.material.spans import Span, span_of

from ..marked import BOLD
from ..points import Candidate, KeyPoint, Tier
from ..prose import Paragraph
from ..terms import Key
from .signs import Term, Use, terms_of

MIN_WEIGHT = 3.5
MIN_WEIGHT_BESIDE_BOLD = 7.5
"""An author who sets terms in bold has said which they are."""
MIN_WEIGHT_TO_SHARE = 4.0
"""For a term whose only passage already asks for another."""
MIN_POSSIBLE_WEIGHT = 2.5
MAX_LENGTH = 600
MIN_CLAUSE_LENGTH = 40

_NAMING = {
    *("is called", "or", "abbreviated", "aside", "glossed", "opens", "one of a set", "quoted"),
    "concept of",
}
_LEANS = re.compile(
    r"(?:[^,]{1,30}, |(?:in|with|for|to|by|and|but|yet|so|all|both) (?:\w+ (?=this,))?)?\W*"
    r"(?:this|these|that|those|it|its|they|their|he|his|she|her|here|such)\b"
    r"|.{0,60}\b(?:calls?|called|refers? to) (?:this|these|it|them)\b",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(r"[^;:—]*?\b(?:this|these)\b", re.IGNORECASE)
_ABOUT_THE_BOOK = re.compile(
    r"\b(?:this|next|previous|last|following) (?:chapter|section|module|book)s?\b"
    r"|\b(?:figure|table) [\d.]+\w? (?:shows|illustrates|lists|depicts|presents|summari[sz]es)",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\b(?:figure|table) \d[^()]*(?:\(|$)", re.IGNORECASE)
_EXAMPLE = re.compile(r"(?:^|, |\. )(?:imagine|suppose|let[’']s|let us|say that)\b", re.IGNORECASE)
_AN_INSTANCE = re.compile(r"(?:for (?:example|instance)|consider)\b", re.IGNORECASE)
_CONTRAST = re.compile(
    r";\s(?:(?:in|by) contrast, |however, )?"
    r"|,\s(?:while|whereas|and(?= (?:an?|the) [^,]+ (?:is|are) ))\s"
)


def is_example(paragraph: Paragraph) -> bool:
    """Its people and its numbers are made up."""
    return bool(_EXAMPLE.search(paragraph.text))


def can_stand_alone(sentence: str) -> bool:
    patterns = (_LEANS.match, _POINTS_BACK.match, _AN_INSTANCE.match, _ABOUT_THE_BOOK.search)
    return not any(found(sentence) for found in (*patterns, _FIGURE.search)) and "?" not in sentence


def taught_in(
    text: str,
    paragraphs: Sequence[Paragraph],
    headings: list[str],
    *,
    marked: Mapping[Key, float],
    summary: Sequence[Paragraph] = (),
) -> Iterator[Candidate]:
    """Each term once, and in a passage of its own if there is one."""
    sentences = [s for part in paragraphs for s in part.sentences if len(s.text) <= MAX_LENGTH]
    openings = {part.sentences[0].start for part in paragraphs if part.sentences}
    summed_up = {each.start for part in summary for each in part.sentences}
    terms = terms_of(sentences, headings, marked=marked, summary=summed_up)
    has_bold = sum(marked.get(term.key) == BOLD for term in terms) >= 3
    needed = MIN_WEIGHT_BESIDE_BOLD if has_bold else MIN_WEIGHT
    asked: defaultdict[int, list[Use]] = defaultdict(list)
    claimed: defaultdict[int, list[Use]] = defaultdict(list)

    for term in sorted(terms, key=lambda term: -term.weight):
        is_bold = marked.get(term.key) == BOLD
        if term.weight < MIN_POSSIBLE_WEIGHT and not is_bold:
            continue
        options = [
            (use, passage)
            for use in _worth_asking(term)
            if not any(_is_part_of(use, other) for other in claimed[use.number])
            and (passage := _passage(text, use, _leading_to(use.number, sentences, openings)))
        ]
        free = [
            (u, p) for u, p in options if not any(a.span.text in p.text for a in asked[u.number])
        ]
        may_share = term.weight >= MIN_WEIGHT_TO_SHARE
        shared = [(u, p) for u, p in options if is_bold or (may_share and _NAMING & {*u.cues})]
        for use, passage in (free or shared)[:1]:
            asked[use.number].append(use)
            for each in term.uses:
                claimed[each.number].append(each)
            tier = Tier.TAUGHT if is_bold or term.weight >= needed else Tier.POSSIBLE_TERM
            point = KeyPoint(use.span.text, passage.text, passage, use.defines)
            yield Candidate(tier, term.weight, term.key, point)


def _is_part_of(use: Use, other: Use) -> bool:
    return use.overlaps(other) or use.span.text.lower() in other.span.text.lower().split()


def _worth_asking(term: Term) -> list[Use]:
    """Where a term's sentence is taken, another will do if it says nearly as much."""
    uses = term.introductions
    return [use for use in uses if use.weight >= uses[0].weight / 2]


def _leading_to(number: int, sentences: list[Span], openings: set[int]) -> list[Span]:
    """The sentence, and then up to two before it in its paragraph."""
    found = [sentences[number]]
    while len(found) < 3 and found[-1].start not in openings and number >= len(found):
        found.append(sentences[number - len(found)])
    return found


def _passage(text: str, use: Use, sentences: list[Span]) -> Span | None:
    """Its own half of a paired definition. "This" brings the sentence that it stands for."""
    sentence, *before = sentences
    is_question = sentence.text.rstrip("\"”’'").endswith("?") and "aside" not in use.cues
    is_about_the_book = _ABOUT_THE_BOOK.search(sentence.text) and "glossed" not in use.cues
    if is_question or is_about_the_book or sentence.text.startswith("("):
        return None
    passage = _half(text, use, sentence) if use.defines else sentence
    if _LEANS.match(passage.text):
        passage = sentence
    leans = _LEANS.match(passage.text)
    if not leans and not (passage == sentence and _POINTS_BACK.match(passage.text)):
        return passage
    first = next((each for each in before if not _LEANS.match(each.text)), None)
    if first and sentence.end - first.start <= MAX_LENGTH:
        return span_of(text, first.start, sentence.end)
    # Deep in a definition, "this" is most often what the same sentence has named.
    return passage if use.defines and not leans else None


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
