"""The terms that an author has picked out: in bold, in italics or in a glossary."""

import re
from collections.abc import Iterator
from dataclasses import replace

from apps.material.language import is_plain_word
from apps.material.spans import CLOSERS, lines_of

from .key_words import carries_meaning, compounds_of
from .outline import Outline
from .pairs import Pair, pairs_of
from .sections import Role
from .terms import MAX_TERM_WORDS, Key, key_of

BOLD, ITALIC = 9.0, 3.0
"""Italics also give stress and the titles of works, so they need another sign beside them."""

_ASIDE = re.compile(r"\s*[(（].*")
_LABEL = re.compile(
    r"(?:figure|fig|table|step|part|chapter|example|note|tip|warning|important|remember|answer"
    r"|question|solution|source|figura|abbildung|nota|hinweis)\b[\W\d]*",
    re.IGNORECASE,
)


def glossary_of(outline: Outline) -> dict[Key, Pair]:
    spans = [
        range(section.paragraphs[0].start, section.paragraphs[-1].end)
        for section in outline.sections
        if section.role is Role.GLOSSARY
    ]
    lines = lines_of(outline.text) if spans else []
    entries = [line for line in lines if any(line.start in each for each in spans)]
    if all(len(line.text.split()) <= MAX_TERM_WORDS for line in entries[::2]):
        # Each term is a paragraph of its own, above its definition.
        entries = [replace(line, gap=1 - number % 2) for number, line in enumerate(entries)]
    pairs = pairs_of(outline.text, entries, forced=True) if entries else ()
    return {key_of(_ASIDE.sub("", pair.term.text), outline.language): pair for pair in pairs}


def marked_terms(outline: Outline) -> dict[Key, float]:
    """Each with how much its mark says."""
    headings = {outline.title, *(section.heading for section in outline.sections)}
    return {
        key: weight
        for phrases, weight in ((outline.marks.italic, ITALIC), (outline.marks.bold, BOLD))
        for phrase in phrases
        if weight == BOLD or phrase not in headings
        for key in _as_term(phrase, outline.language)
    }


def _as_term(phrase: str, language: str) -> Iterator[Key]:
    phrase = _ASIDE.sub("", phrase).strip(f"{CLOSERS}.,;:")
    words = [word.text for word in compounds_of(phrase, language)]
    if not 0 < len(words) <= MAX_TERM_WORDS or _LABEL.fullmatch(phrase):
        return
    while words and not carries_meaning(words[0], language) and len(words[0]) <= 3:
        phrase = phrase.partition(words.pop(0))[2]
    is_stress = len(words) == 1 and is_plain_word(words[0], language) and len(words[0]) < 4
    if words and carries_meaning(words[-1], language) and not is_stress:
        yield key_of(phrase, language)
