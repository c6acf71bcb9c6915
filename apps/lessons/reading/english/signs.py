"""How surely each phrase of a text is a term that it teaches.

The weights add up like log odds. `make bench ARGS=concepts` measures a change to them.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from apps.material.language import could_be_noun, is_plain_word
from apps.material.lemmas import listed_lemma
from apps.material.spans import Span

from ..terms import Key, key_of, uses_of
from .cues import cues_around
from .phrases import Phrase, phrases_of

_CUES = {
    **{"is called": 4.5, "is named": 1.5, "concept of": 2.3, "or": 1.5, "colon": 0.7},
    **{"opens": 0.6, "is": 0.3, "results in": 1.3, "is a": 1.0, "means": 1.3},
    **{"glossed": 2.0, "which is": 2.8, "which": 1.0, "dash": 1.0, "abbreviated": 2.8},
    **{"aside": 1.3, "opens + is a": 2.2, "opens + means": 2.2, "opens + are": 1.0},
    **{"opens + glossed": 1.0, "is + ends": 1.2, "in a": 2.5, "one of a set": 2.0},
    **{"according to": 1.3},
    **{"contrasted": 1.5, "restated": 2.5, "quoted": 1.5, "an instance": -1.5, "so called": 3.0},
}
_DEFINING = {"is called", "opens + is a", "opens + means", "opens + glossed", "which is", "in a"}
_LEARNED = re.compile(r"(?:ism|ology|ation|osis|ia|ics|ity)$")
_KIND = re.compile(
    r" (?:theory|model|effect|law|principle|argument|system|hypothesis|perspective|approach|act"
    r"|technique|method|period|rate|curve|disorder|bias|cycle)$",
    re.IGNORECASE,
)
_EMPTY = re.compile(
    r"(?:situation|condition|explanation|answer|difference|theory|theorie|concept|factor|goal"
    r"|outcome|key|point|way|thing|purpose|author|researcher|economist|sociologist|scientist"
    r"|psychologist|historian|term|case|form|kind|feature|exception|alternative|possibility"
    r"|change|remember|recall|note|notice|good|bad|included?)s?",
    re.IGNORECASE,
)
_FRAMED = re.compile(
    r"(?:\w+ )?(?:field|concept|idea|notion|philosophy|type|kind|application|view)s? of "
)
SOME_CUE = 1.0
"""A phrase with less is merely used, however often."""
IN_SUMMARY = 1.5
LATE = 0.5
EARLY_USES = 5
NEAR_SENTENCES = 3


@dataclass(frozen=True)
class Use:
    number: int
    """Of its sentence."""
    span: Span
    cues: Collection[str]

    @property
    def weight(self) -> float:
        return sum(_CUES.get(cue, 0) for cue in self.cues)

    @property
    def defines(self) -> bool:
        return not _DEFINING.isdisjoint(self.cues)

    def overlaps(self, other: "Use") -> bool:
        return self.span.start < other.span.end and other.span.start < self.span.end


@dataclass
class Term:
    key: Key
    uses: list[Use] = field(default_factory=list)
    """Where it stands whole."""
    sentences: list[int] = field(default_factory=list)
    """Those that have it, even as part of something longer."""
    weight: float = 0

    @property
    def introductions(self) -> list[Use]:
        """The best first. A cue at a late use is more often chance, unless it is a plain one."""
        uses = (u for n, u in enumerate(self.uses) if n < EARLY_USES or "is called" in u.cues)
        return sorted(uses, key=lambda use: -use.weight)


def terms_of(
    sentences: Sequence[Span],
    headings: Collection[str],
    *,
    marked: Mapping[Key, float],
    summary: Collection[int],
) -> list[Term]:
    """`summary` has the starts of the sentences in which the author sums up."""
    found: dict[Key, Term] = {}
    for number, sentence in enumerate(sentences):
        following = sentences[number + 1].text if number + 1 < len(sentences) else ""
        phrases = {phrase.span: phrase for phrase in phrases_of(sentence.text)}
        for _, span in uses_of(marked, sentence.text, "en"):
            phrases[span] = Phrase(span, is_whole=True)
        for phrase in phrases.values():
            span, key = phrase.span, key_of(phrase.span.text, "en")
            term = found.setdefault(key, Term(key))
            term.sentences.append(number)
            if phrase.is_whole:
                cues = cues_around(sentence.text, span.start, span.end, following)
                term.uses.append(Use(number, span, cues))
    titles = {
        key_of(re.sub(r"(?i)^(?:the|an?|what (?:is|are)) | \(.*", "", each), "en")
        for each in headings
    }
    in_titles = {key_of(p.span.text, "en") for each in headings for p in phrases_of(each)}
    terms = [term for term in found.values() if term.uses]
    for term in terms:
        best, second, *_ = *(use.weight for use in term.introductions), 0
        term.weight = best + 0.25 * second + _shape(term) + _usage(term)
        term.weight += 0.5 * term.introductions[0].defines
        term.weight -= max(SOME_CUE - best, 0)
        term.weight += 1.5 * (term.key in titles) + 0.5 * (term.key in in_titles)
        term.weight += 2 * (term.key in in_titles and "aside" in term.introductions[0].cues)
        is_summed_up = any(sentences[number].start in summary for number in term.sentences)
        term.weight += marked.get(term.key, 0) + IN_SUMMARY * is_summed_up
        term.weight -= 2 * _is_a_passing_variant(term, titles) + _lateness(term)
    return terms


def _is_a_passing_variant(term: Term, titles: Collection[Key]) -> bool:
    """As "true pluralism" is under the heading "Pluralism"."""
    is_rare = len(term.sentences) == 1 and "is called" not in term.introductions[0].cues
    return is_rare and len(term.key) > 1 and term.key[1:] in titles


def _lateness(term: Term) -> float:
    """A word that the text uses freely long before it explains it was taken as known."""
    number = term.introductions[0].number
    earlier = sum(use.number < number - NEAR_SENTENCES for use in term.uses)
    return LATE * min(earlier, 4) * (len(term.key) == 1)


def _shape(term: Term) -> float:
    """A capital that opens a sentence says nothing of a name."""
    inside = [use.span.text for use in term.uses if use.span.start]
    first = term.uses[0].span.text
    text = min(inside, key=str.swapcase) if inside else first[0].lower() + first[1:]
    words = text.split()
    signs = (
        (len(words) == 2, 0.7),
        (not {"of", "by"}.isdisjoint(words), -0.5),
        (is_plain_word(words[0], "en"), -2 if len(words) == 1 else -0.7),
        (_EMPTY.fullmatch(text) or _FRAMED.match(text), -5),
        (words[-1][0].isupper(), -1),
        (text.removesuffix("s").isupper(), -2.5),
        (_LEARNED.search(text), 0.8),
        (_KIND.search(text), 1.2),
        (text.islower() and any(listed_lemma(word, "en") is None for word in words), 0.7),
        (not could_be_noun(words[-1], "en") or words[0].endswith("ing"), -0.8),
    )
    letters = min(len(text) / len(words), 12)
    return sum(weight for holds, weight in signs if holds) + 0.18 * (letters - 7)


def _usage(term: Term) -> float:
    first = term.uses[0].number
    is_taken_up = any(first < each <= first + NEAR_SENTENCES for each in term.sentences)
    is_mostly_a_part = len(term.sentences) > 2 * len(term.uses)
    return 0.6 * math.log(min(len(term.uses), 8)) + 0.9 * is_taken_up - 0.4 * is_mostly_a_part
