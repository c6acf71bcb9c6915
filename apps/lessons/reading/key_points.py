"""What a teacher would ask about a text, found without a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from apps.material.language import is_function_word, is_plain_word
from apps.material.spans import BULLET, Span, ends_clause, ends_sentence, span_of, width

from .definitions import defined_term, labelled_term
from .english.passages import taught_in
from .outline import Kind, Outline
from .prose import Paragraph
from .terms import Key, Terms, key_of

MAX_POINTS = 60
CHARACTERS_A_POINT = 700
FEWEST_POINTS = 6
TAUGHT = 100
"""A term that the text sets out to teach scores above this, and a key sentence's gap below."""

_BACK_MATTER = re.compile(
    r"(?:[\d.]+ )?(?:references|bibliography|works cited|external links|see also|footnotes"
    r"|(?:.* )?further reading|acknowledge?ments|referencias|bibliografía|références|literatur"
    r"|einzelnachweise|weblinks|参考文献)",
    re.IGNORECASE,
)
_LEANS_ON_CONTEXT = re.compile(
    r"\W*(?:this|these|that|those|it|its|they|he|she|here|such|but|and|so|then|thus|also|however"
    r"|otherwise|instead|for example|let's|we|i|you|est[aoe]s?|así|il|elle|er|es|sie|dies\w*)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"[{}<>\\=_|$\[\]]|://|\w\(")


@dataclass(frozen=True)
class KeyPoint:
    concept: str
    definition: str
    span: Span
    """The passage to cite."""
    stated: bool
    """Whether the text defines the concept here, or only says something about it."""
    depends_on: tuple[int, ...] = ()
    """Positions of the earlier points whose concept this one mentions."""


@dataclass(frozen=True)
class _Candidate:
    score: float
    key: Key
    point: KeyPoint

    @property
    def is_taught(self) -> bool:
        return self.score >= TAUGHT


def key_points(outline: Outline, limit: int = MAX_POINTS) -> list[KeyPoint]:
    """In the order of the text. A list gives all its pairs, and a poem gives none."""
    if outline.kind is Kind.LIST:
        points = [
            KeyPoint(
                pair.term.text,
                pair.definition.text,
                span_of(outline.text, pair.start, pair.end),
                stated=True,
            )
            for pair in outline.pairs
        ]
    else:
        wanted = min(limit, FEWEST_POINTS + len(outline.text) // CHARACTERS_A_POINT)
        points = _spread(list(_candidates(outline)), wanted, limit)
    return _with_dependencies(points, outline.language)


def _candidates(outline: Outline) -> Iterator[_Candidate]:
    sections = list(_sections(outline.paragraphs))
    headings = [outline.title or "", *(heading for heading, _ in sections)]
    sentences = [each.text for _, body in sections for part in body for each in part.sentences]
    terms = Terms(sentences, headings, outline.language)
    if outline.language == "en":
        prose = [part for _, body in sections for part in body if not _is_code(part.text)]
        for each in taught_in(outline.text, prose, headings):
            point = KeyPoint(each.term, each.passage.text, each.passage, each.is_defined)
            yield _Candidate(TAUGHT + each.weight, each.key, point)
    for heading, body in sections:
        yield from _heading_candidates(heading, body, terms)
        for paragraph in body:
            for position, sentence in enumerate(paragraph.sentences):
                yield from _sentence_candidates(sentence, terms, opens=position == 0)


def _sections(paragraphs: tuple[Paragraph, ...]) -> Iterator[tuple[str, list[Paragraph]]]:
    """Each heading with what follows it, leaving out lists of references and links."""
    heading, back_matter = "", False
    for are_headings, group in groupby(paragraphs, _is_heading):
        run = list(group)
        if are_headings:
            heading = run[-1].text
            back_matter = bool(_BACK_MATTER.fullmatch(heading))
        elif not back_matter:
            yield heading, run


def _is_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    listed = BULLET.match(text) and not text[0].isdigit()
    return width(text) < 70 and not (listed or ends_clause(text) or text[0].islower())


def _heading_candidates(heading: str, body: list[Paragraph], terms: Terms) -> Iterator[_Candidate]:
    """Notes name a thing in a heading, explain it beneath, and only then use its name."""
    key, opening = key_of(heading, terms.language), body[0]
    explains = ends_sentence(opening.text) and 30 < width(opening.text) < 250
    if not explains or not terms.uses[key] or _mentions(heading, opening.text, terms.language):
        return
    later = [sentence.text for paragraph in body[1:] for sentence in paragraph.sentences]
    if any(key_of(sentence, terms.language)[: len(key)] == key for sentence in later):
        span = Span(opening.start, opening.end, opening.text)
        yield _Candidate(TAUGHT + 5, key, KeyPoint(heading, opening.text, span, stated=True))


def _sentence_candidates(sentence: Span, terms: Terms, *, opens: bool) -> Iterator[_Candidate]:
    text = sentence.text
    if not 25 <= width(text) <= 600 or text.rstrip("\"”»'").endswith(("?", "？")):
        return
    if _is_code(text) or text.startswith("("):
        return
    quality = _quality(text) * (1.25 if opens else 1)
    found = list(terms.found_in(text))
    term = defined_term(text, terms.language) or (opens and labelled_term(text, terms.language))
    # A sentence in small letters is the tail of one that a formula or a listing cut in two.
    if term and (term.start == 0 or not text[0].islower()) and _is_worth_defining(term, terms):
        key = key_of(term.text, terms.language)
        point = KeyPoint(term.text, text, sentence, stated=True)
        yield _Candidate(TAUGHT + min(terms.uses[key], 20), key, point)
    if not ends_sentence(text) or len(found) < 3 or text[0].islower():
        return
    weights = {key: terms.weight(key, span.text) for key, span in found}
    context = sum(sorted(weights.values())[-4:]) / 4
    phrases = [span for key, span in found if len(key) > 1 and weights[key] > 1.5]
    for key, span in sorted(found, key=lambda each: -weights[each[0]])[:5]:
        # Half a phrase is no concept, and a term that the sentence repeats gives itself away.
        partial = any(span != p and p.start <= span.start and span.end <= p.end for p in phrases)
        repeated = sum(key == other for other, _ in found) > 1
        if weights[key] >= 0.5 and not partial:
            score = quality * (weights[key] + context / 2) * (0.4 if repeated else 1)
            # A sentence is more likely to be about a term that it names early.
            score *= 1.2 if span.start < 20 else 1
            yield _Candidate(score, key, KeyPoint(span.text, text, sentence, stated=False))


def _is_code(text: str) -> bool:
    symbols = len(_CODE.findall(text))
    return (
        symbols > (3 if ends_sentence(text) else 1) or sum(map(str.isalpha, text)) < len(text) / 2
    )


def _is_worth_defining(term: Span, terms: Terms) -> bool:
    """Unlike "The result is a …" or "The problem is the …"."""
    uses = terms.uses[key_of(term.text, terms.language)]
    return uses > 2 or not is_plain_word(term.text, terms.language)


def _quality(sentence: str) -> float:
    """How well a sentence would stand alone on a card."""
    quality = 1.0 if 50 <= width(sentence) <= 250 else 0.6
    if _LEANS_ON_CONTEXT.match(sentence):
        quality *= 0.6
    if sentence[0] in '(“"«»' or sentence[0].islower() or sentence.endswith(("!", ")", "”")):
        quality *= 0.6
    return quality * (0.5 if _CODE.search(sentence) else 1)


def _spread(candidates: list[_Candidate], wanted: int, limit: int) -> list[KeyPoint]:
    """The best of each stretch of the text first, so that the end is covered, then of the rest.

    Key sentences fill up towards `wanted`, the less the more terms the text teaches. Those go on to
    `limit`.
    """
    if not candidates or wanted < 1:
        return []
    first = min(each.point.span.start for each in candidates)
    length = max(each.point.span.start for each in candidates) - first + 1
    stretches = max(1, wanted * 2 // 3)
    taught = {each.key for each in candidates if each.is_taught}
    defined = taught | {(word,) for key in taught for word in key}
    ranked = sorted(
        (each for each in candidates if each.is_taught or each.key not in defined),
        key=lambda each: -each.score,
    )
    fillers = min(limit - len(taught), max(FEWEST_POINTS - len(taught), wanted - 3 * len(taught)))
    chosen: dict[Key, KeyPoint] = {}
    covered: set[int] = set()
    for one_a_stretch in (True, False):
        for candidate in ranked:
            point = candidate.point
            stretch = (point.span.start - first) * stretches // length
            is_filler = not candidate.is_taught
            if len(chosen) >= limit or (is_filler and fillers < 1) or candidate.key in chosen:
                continue
            # Not "Samsa" after "Gregor Samsa".
            echoes = is_filler and any(set(candidate.key) < set(key) for key in chosen)
            if echoes or (one_a_stretch and stretch in covered):
                continue
            if not any(_repeats(point, other, is_filler) for other in chosen.values()):
                fillers -= is_filler
                chosen[candidate.key] = point
                covered.add(stretch)
    return sorted(chosen.values(), key=lambda point: point.span.start)


def _repeats(point: KeyPoint, other: KeyPoint, is_filler: bool) -> bool:
    overlaps = point.span.start < other.span.end and other.span.start < point.span.end
    return (overlaps and is_filler) or point.definition == other.definition


def _with_dependencies(points: list[KeyPoint], language: str) -> list[KeyPoint]:
    earlier: dict[Key, int] = {}
    linked = []
    for position, point in enumerate(points):
        stems = key_of(point.definition, language)
        runs = {stems[at : at + size] for at in range(len(stems)) for size in range(1, 6)}
        depends_on = sorted(earlier[run] for run in runs if run in earlier)
        linked.append(replace(point, depends_on=tuple(depends_on)))
        name = point.concept.partition(" (")[0]
        if not is_function_word(name, language):
            earlier.setdefault(key_of(name, language), position)
    return linked


def _mentions(concept: str, text: str, language: str) -> bool:
    key, stems = key_of(concept, language), key_of(text, language)
    return bool(key) and any(stems[at : at + len(key)] == key for at in range(len(stems)))
