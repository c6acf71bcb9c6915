"""Tidbits found without a model. This loads the readers, so only the worker imports it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from apps.content.limits import MAX_TEXT_LENGTH
from apps.lessons.reading.key_points import in_order, ranked_points
from apps.lessons.reading.outline import Kind, Outline
from apps.lessons.reading.points import KeyPoint
from apps.material.files.values import UnreadableError

from .limits import MAX_HEADING_LENGTH, MAX_TIDBITS
from .revising.units import Unit, difficulty_of, new_line
from .values import LessonContent, TidbitDraft


def check_count(outline: Outline) -> None:
    if max(len(outline.pairs), sum(map(len, outline.stanzas))) > MAX_TIDBITS:
        raise UnreadableError(f"A lesson holds {MAX_TIDBITS:,} lines or terms; split this up.")


def content_from(outline: Outline) -> LessonContent:
    return content_and_ranking(outline)[0]


def content_and_ranking(outline: Outline) -> tuple[LessonContent, tuple[TidbitDraft, ...]]:
    """The ranking of prose has its tidbits and some spare ones, the best first."""
    check_count(outline)
    chosen, spare = ranked_points(outline)
    ordered = in_order(chosen, outline.language)
    tidbits = tuple(_lines(outline) if outline.kind is Kind.POEM else _points(ordered))
    if any(max(len(each.concept), len(each.definition)) > MAX_TEXT_LENGTH for each in tidbits):
        raise UnreadableError(
            f"A line or a definition is over {MAX_TEXT_LENGTH:,} characters; read this as prose."
        )
    content = LessonContent(
        form=outline.kind.value,
        text=outline.text,
        tidbits=tidbits,
        title=(outline.title or "")[:MAX_HEADING_LENGTH],
        author=(outline.author or "")[:MAX_HEADING_LENGTH],
        language=outline.language,
        headings=tuple(dict.fromkeys(each.heading for each in outline.sections if each.heading)),
    )
    return content, tuple(_points(chosen + spare)) if outline.kind is Kind.PROSE else ()


def _lines(outline: Outline) -> Iterator[TidbitDraft]:
    lines = [(number, line) for number, lines in enumerate(outline.stanzas, 1) for line in lines]
    origins = _origins([line.text for _, line in lines])
    for index, (stanza, line) in enumerate(lines):
        unit = Unit(line.start, line.end, (line.text,), stanza)
        tidbit = new_line(origins[index], unit, outline.text)
        yield replace(tidbit, depends_on=(origins[index - 1],) if index else ())


def _points(points: list[KeyPoint]) -> Iterator[TidbitDraft]:
    origins = _origins([f"{point.concept}\n{point.definition}" for point in points])
    for origin, point in zip(origins, points, strict=True):
        yield TidbitDraft(
            origin=origin,
            concept=point.concept,
            definition=point.definition,
            spans=((point.span.start, point.span.end),),
            depends_on=tuple(origins[index] for index in point.depends_on),
            tags=("definition" if point.stated else "key_sentence",),
            difficulty=difficulty_of(point.definition, step=80),
        )


def _origins(texts: list[str]) -> list[str]:
    """The same words give the same key wherever they move to. A refrain's returns are numbered."""
    seen: Counter[str] = Counter()
    origins = []
    for text in texts:
        seen[text] += 1
        origins.append(f"{sha256(text.encode()).hexdigest()[:16]}-{seen[text]}")
    return origins
