"""All that could be asked about a text in prose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from apps.material.language import is_plain_word
from apps.material.spans import Span, ends_sentence, span_of, width

from .definitions import defined_term, labelled_term
from .english.facts import facts_in
from .english.passages import can_stand_alone, is_example, taught_in
from .marked import BOLD, glossary_of, marked_terms
from .outline import Outline
from .points import Candidate, KeyPoint, Tier
from .prose import Paragraph
from .sections import Role, Section
from .steps import steps_in
from .terms import Key, Terms, key_of, uses_of

SUMMARY_FACTOR = 3
_WEAK_OPENING = re.compile(
    r"\W*(?:but|and|so|then|thus|also|however|otherwise|instead|we|i|you"
    r"|est[aoe]s?|así|il|elle|er|es|sie|dies\w*)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"[{}<>\\=_|$\[\]]|://|\w\(")


def candidates_in(outline: Outline) -> Iterator[Candidate]:
    """A glossary's entry stands in for a term that the text itself does not define."""
    glossary = glossary_of(outline)
    marked = marked_terms(outline) | dict.fromkeys(glossary, BOLD)
    found = list(_in_prose(outline, marked))
    defined = {each.key for each in found if each.point.stated and each.tier is Tier.TAUGHT}
    yield from (each for each in found if each.point.stated or each.key not in glossary)
    for key, pair in glossary.items():
        if key not in defined:
            span = span_of(outline.text, pair.start, pair.end)
            point = KeyPoint(pair.term.text, pair.definition.text, span, stated=True)
            yield Candidate(Tier.TAUGHT, BOLD, key, point)


def _in_prose(outline: Outline, marked: dict[Key, float]) -> Iterator[Candidate]:
    sections = [each for each in outline.sections if each.role in (Role.BODY, Role.SUMMARY)]
    headings = [outline.title or "", *(each.heading for each in sections)]
    paragraphs = [part for section in sections for part in section.paragraphs]
    terms = Terms((s.text for p in paragraphs for s in p.sentences), headings, outline.language)
    if outline.language == "en":
        prose = [part for part in paragraphs if not _is_code(part.text)]
        summary = [p for each in sections if each.role is Role.SUMMARY for p in each.paragraphs]
        taught = list(taught_in(outline.text, prose, headings, marked=marked, summary=summary))
        yield from taught
        yield from facts_in(prose, {each.key for each in taught if each.tier is Tier.TAUGHT})
    else:
        yield from _marked(paragraphs, marked, terms)
    for section in sections:
        yield from _under_its_name(section, terms)
        yield from steps_in(section, outline.title or "")
        for paragraph in section.paragraphs:
            found = _in_paragraph(paragraph, terms)
            yield from map(_from_summary, found) if section.role is Role.SUMMARY else found


def _from_summary(candidate: Candidate) -> Candidate:
    if candidate.tier is not Tier.KEY_SENTENCE:
        return replace(candidate, score=0)  # The text's own definition comes first.
    return replace(candidate, tier=Tier.FACT, score=SUMMARY_FACTOR * candidate.score)


def _marked(
    paragraphs: list[Paragraph], marked: dict[Key, float], terms: Terms
) -> Iterator[Candidate]:
    """A term is marked where it is first explained, so of equals the first is taken."""
    for sentence in (each for part in paragraphs for each in part.sentences):
        for key, span in uses_of(marked, sentence.text, terms.language):
            is_taken_up = terms.uses[key] > 2 and not is_plain_word(span.text, terms.language)
            if _can_be_asked(sentence.text) and (marked[key] == BOLD or is_taken_up):
                point = KeyPoint(span.text, sentence.text, sentence, stated=False)
                yield Candidate(Tier.TAUGHT, marked[key], key, point)


def _under_its_name(section: Section, terms: Terms) -> Iterator[Candidate]:
    """Notes name a thing in a heading, explain it beneath, and only then use its name."""
    key, (opening, *rest) = key_of(section.heading, terms.language), section.paragraphs
    explains = ends_sentence(opening.text) and 30 < width(opening.text) < 250
    if not explains or not terms.uses[key] or any(uses_of({key}, opening.text, terms.language)):
        return
    later = [sentence.text for paragraph in rest for sentence in paragraph.sentences]
    if any(key_of(sentence, terms.language)[: len(key)] == key for sentence in later):
        span = Span(opening.start, opening.end, opening.text)
        yield Candidate(
            Tier.TAUGHT, 5, key, KeyPoint(section.heading, span.text, span, stated=True)
        )


def _in_paragraph(paragraph: Paragraph, terms: Terms) -> Iterator[Candidate]:
    is_english = terms.language == "en"
    if is_english and is_example(paragraph):
        return
    for position, sentence in enumerate(paragraph.sentences):
        if _can_be_asked(sentence.text) and (not is_english or can_stand_alone(sentence.text)):
            yield from _definition(sentence, terms, opens=position == 0)
            yield from _gaps(sentence, terms, opens=position == 0)


def _definition(sentence: Span, terms: Terms, *, opens: bool) -> Iterator[Candidate]:
    text = sentence.text
    term = defined_term(text, terms.language) or (opens and labelled_term(text, terms.language))
    # A sentence in small letters is the tail of one that a formula or a listing cut in two.
    if not term or (term.start and text[0].islower()):
        return
    key = key_of(term.text, terms.language)
    # Unlike "The result is a …" or "The problem is the …".
    if terms.uses[key] > 2 or not is_plain_word(term.text, terms.language):
        point = KeyPoint(term.text, text, sentence, stated=True)
        yield Candidate(Tier.TAUGHT, BOLD + min(terms.uses[key], 20), key, point)


def _gaps(sentence: Span, terms: Terms, *, opens: bool) -> Iterator[Candidate]:
    text = sentence.text
    found = list(terms.found_in(text))
    if not ends_sentence(text) or len(found) < 3 or text[0].islower():
        return
    quality = _quality(text) * (1.25 if opens else 1)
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
            point = KeyPoint(span.text, text, sentence, stated=False)
            yield Candidate(Tier.KEY_SENTENCE, score, key, point)


def _can_be_asked(sentence: str) -> bool:
    is_question = sentence.rstrip("\"”»'").endswith(("?", "？"))
    is_aside = sentence.startswith("(")
    return 25 <= width(sentence) <= 600 and not (is_question or is_aside or _is_code(sentence))


def _is_code(text: str) -> bool:
    symbols = len(_CODE.findall(text))
    return (
        symbols > (3 if ends_sentence(text) else 1) or sum(map(str.isalpha, text)) < len(text) / 2
    )


def _quality(sentence: str) -> float:
    """How well a sentence would stand alone on a card."""
    quality = 1.0 if 50 <= width(sentence) <= 250 else 0.6
    if _WEAK_OPENING.match(sentence):
        quality *= 0.6
    if sentence[0] in '(“"«»' or sentence[0].islower() or sentence.endswith(("!", ")", "”")):
        quality *= 0.6
    return quality * (0.5 if _CODE.search(sentence) else 1)
