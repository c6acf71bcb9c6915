"""The one sentence splitter."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from .language import is_function_word
from .spans import Span, span_of

# The library slows down on a paragraph of book length.
CHARACTERS_PER_CALL = 5000
# These write "19th" as "19.".
DOTTED_ORDINALS = {
    *("cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "pl", "sk", "sl", "sr", "tr"),
}
CONTEXT = 40

_TITLE = re.compile(
    r"\b(?:Dr|Dra|Mrs?|Ms|Mme|Mlle|Prof|St|Sra?|Srta|Hr|Fr|Rev|Gen|Capt|Col|Lt|Mt|eds?|vs|cf"
    r"|e\.g|i\.e|viz|vgl|bzw)\.$"
)
_BEFORE_A_NUMBER = re.compile(
    r"(?:\b(?:vols?|ch|chap|caps?|nos?|nr|núm|pp?|págs?|figs?|art|sec|sect|bd|abb|kap|tab|eq|ca?"
    r"|approx|s|t|v|ed|op|jan|feb|mar|apr|aug|sept?|oct|nov|dec)|\w\.\w{1,2})\.$",
    re.IGNORECASE,
)
_ORDINAL = re.compile(r"(?<![\w.,:])(?:\d{1,3}|[IVX]{1,5})\.$")
_ARTICLE_BEFORE = re.compile(r"\b(?:d(?:e[mnrs]|ie|as)|[ai]m|[vz][ou][mr]|ins) \S+$", re.IGNORECASE)
_NUMBER = re.compile(r"\d|[IVXL]+\b")


def sentences_of(text: str, language: str, start: int, end: int) -> Iterator[Span]:
    """The sentences of the paragraph `text[start:end]`."""
    while start < end:
        stop = min(end, start + CHARACTERS_PER_CALL)
        found = sentencex.get_sentence_boundaries(language, text[start:stop].replace("\n", " "))
        cuts = [start + each["start_index"] for each in found[1:]]
        cuts = [cut for cut in cuts if not _goes_on(text, cut, start, language)]
        if stop == end or not cuts:
            cuts.append(stop)
        spans = (span_of(text, *ends) for ends in pairwise([start, *cuts]))
        yield from (span for span in spans if span.text)
        start = cuts[-1]


def _goes_on(text: str, cut: int, start: int, language: str) -> bool:
    """Whether the full stop before the cut belongs to an abbreviation or an ordinal number."""
    before, after = text[max(cut - CONTEXT, start) : cut].rstrip(), text[cut : cut + CONTEXT]
    word = re.match(r"\s*(\w+)", after)
    if word is None or not before.endswith(".") or before.endswith(".."):
        return False
    if _TITLE.search(before):
        return True
    if _BEFORE_A_NUMBER.search(before):
        return bool(_NUMBER.match(word[1]) and word[1] != "I") or word[1][0].islower()
    if language in DOTTED_ORDINALS and _ORDINAL.search(before):
        opens_sentence = word[1][0].isupper() and is_function_word(word[1], language)
        return not opens_sentence or (language == "de" and bool(_ARTICLE_BEFORE.search(before)))
    return False
