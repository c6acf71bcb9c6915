"""The dates, numbers and causes that a text gives for what it teaches."""

import re
from collections.abc import Collection, Iterator, Sequence

from apps.material.spans import Span

from ..points import Candidate, KeyPoint, Tier
from ..prose import Paragraph
from ..terms import Key, key_of, uses_of
from .passages import can_stand_alone, is_example
from .phrases import phrases_of

MAX_LENGTH = 260
_BRACKETS = re.compile(r"\([^()]*\)")
_YEAR = re.compile(
    r"\b(?i:in|on \w+ \d{1,2},|of) ((?:1\d|20)\d\d|\d{1,4} (?:BCE?|CE|AD))\b(?![-–])"
)
_EVENT = re.compile(
    r"\b(?:passed|signed|founded|formed|began|ended|declared|invented|discovered|ratified|fell"
    r"|established|enacted|elected|defeated|invaded|abolished|won|broke out|created|issued"
    r"|surrendered|conquered|launched|coined|adopted|approved|repealed)\b"
)
_QUANTITY = re.compile(
    r"\b(?:contains?|ha(?:s|ve)|is|are|lasts?|takes?|of|at|produces?|yields?|reach(?:es)?) "
    r"(?:(?:about|approximately|around|roughly|nearly|only) )?"
    r"([-−]?\d[\d,.]*(?<![,.]))(?:%| ?°| (?!and |or |to |in |of |the )[a-zA-Z]{2})"
)
_BEFORE_CAUSE = re.compile(
    r"\b(?:(?:is|are|was|were) (?:\w+ly )?(?:caused|triggered|driven) by|results? from"
    r"|(?:is|are|was|were) (?:\w+ly )?(?:due to|the result of)) (?:(?:an?|the) )?$"
)
_AFTER_CAUSE = re.compile(r" (?:causes?|caused|leads? to|led to|triggers?|triggered|results? in) ")
_OPENING = re.compile(r"(?:(?:An?|The) )?")


def facts_in(paragraphs: Sequence[Paragraph], taught: Collection[Key]) -> Iterator[Candidate]:
    for paragraph in (each for each in paragraphs if not is_example(each)):
        for sentence in paragraph.sentences:
            if len(sentence.text) <= MAX_LENGTH and can_stand_alone(sentence.text):
                yield from _facts(sentence, taught)


def _facts(sentence: Span, taught: Collection[Key]) -> Iterator[Candidate]:
    """A fact matters as far as it is about the text's terms. An event matters by itself."""
    text = _BRACKETS.sub(lambda found: " " * len(found[0]), sentence.text)
    gaps = [(found[1], 1) for found in _QUANTITY.finditer(text)] + [(c, 1) for c in _causes(text)]
    years = _YEAR.findall(text) if _EVENT.search(text) else []
    if len(years) == 1:
        gaps = [(years[0], 3)]
    if len(gaps) != 1:
        return
    [(gap, weight)] = gaps
    key = key_of(gap, "en")
    terms = {each for each, _ in uses_of(taught, text, "en")} - {key}
    if (terms or years) and sentence.text.count(gap) == 1:
        score = weight + min(len(terms), 2) - len(text) / MAX_LENGTH
        yield Candidate(Tier.FACT, score, key, KeyPoint(gap, sentence.text, sentence, stated=False))


def _causes(text: str) -> Iterator[str]:
    if not (_AFTER_CAUSE.search(text) or re.search(" (?:by|from|due to|result of) ", text)):
        return
    for phrase in phrases_of(text):
        span = phrase.span
        is_subject = _OPENING.fullmatch(text, 0, span.start) and _AFTER_CAUSE.match(text, span.end)
        is_last = text[span.end : span.end + 1] in ".,;" and _BEFORE_CAUSE.search(
            text[: span.start]
        )
        if phrase.is_whole and (is_subject or is_last):
            yield span.text
