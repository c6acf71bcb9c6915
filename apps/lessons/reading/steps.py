"""The steps of a process that a text numbers."""

import re
from collections.abc import Iterator
from itertools import groupby

from apps.material.spans import Span, width

from .points import Candidate, KeyPoint, Tier
from .prose import Paragraph
from .sections import Section

MIN_STEPS, MAX_STEPS = 3, 12
MAX_LENGTH = 300
SCORE = 5
_NUMBER = re.compile(r"(?:(?i:step|stage|phase) )?\(?(\d{1,2})[.):]\s*")
_PROCESS = re.compile(
    r"\b(?:steps?|stages?|phases?|process|procedure|sequence|cycle|method|order|pasos?|etapas?"
    r"|fases?|étapes?|schritten?|phasen)\b|手順|步骤",
    re.IGNORECASE,
)


def steps_in(section: Section, title: str) -> Iterator[Candidate]:
    """A numbered list is in order only if its heading, its lead-in or its labels say so."""
    name, lead_in = section.heading or title, ""
    for are_numbered, group in groupby(section.paragraphs, _is_numbered):
        run = list(group)
        if not are_numbered:
            lead_in = run[-1].text[-200:]
        elif name and _is_a_process(run, f"{name} {lead_in} {run[0].text[:6]}"):
            for number, step in enumerate(run, 1):
                concept = f"{name} ({number}/{len(run)})"
                span = Span(step.start, step.end, step.text)
                point = KeyPoint(concept, _NUMBER.sub("", step.text, count=1), span, stated=True)
                yield Candidate(Tier.TAUGHT, SCORE, (concept,), point)


def _is_numbered(paragraph: Paragraph) -> bool:
    return bool(_NUMBER.match(paragraph.text))


def _is_a_process(run: list[Paragraph], context: str) -> bool:
    numbers = [int(found[1]) for each in run if (found := _NUMBER.match(each.text))]
    return (
        MIN_STEPS <= len(run) <= MAX_STEPS
        and numbers == list(range(1, len(run) + 1))
        and all(width(each.text) <= MAX_LENGTH for each in run)
        and bool(_PROCESS.search(context))
    )
