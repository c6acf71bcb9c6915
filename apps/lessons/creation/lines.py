"""A poem's lines, with a tidbit or without. A dropped one is known only from the text."""

from functools import lru_cache
from typing import NamedTuple

from apps.content.models import SourceRevision
from apps.lessons.models import Form, Lesson

from .revising.units import Unit, verse_of, with_lines
from .sections import Section, sections_under

POEMS_CACHED = 64
SPAN = "item__citations__span"


class Line(NamedTuple):
    """A line of a poem, or a tidbit of any other lesson."""

    item_id: int | None
    """None for a dropped line."""
    text: str
    stanza: int | None
    difficulty: int | None = None
    start: int | None = None
    heading: str = ""


def lines_in(lesson: Lesson) -> list[Line]:
    """In order, and in one query once the poem has been read."""
    entries = lesson.deck.entries.order_by("position")
    fields = ("item", "item__back", "stanza", "item__tidbit__difficulty")
    if lesson.form != Form.POEM or lesson.revision_id is None:
        headed = entries.values_list(*fields, "item__tidbit__heading")
        return [Line(pk, text, n, level, None, title or "") for pk, text, n, level, title in headed]

    digest, held, cited, uncited = "", {}, [], {}
    places = (f"{SPAN}__revision", f"{SPAN}__revision__sha256", f"{SPAN}__start", f"{SPAN}__end")
    rows = entries.values_list(*fields, *places)
    for item_id, text, stanza, difficulty, revision_id, sha256, start, end in rows:
        if revision_id == lesson.revision_id:
            digest, held[start] = sha256, Line(item_id, text, stanza, difficulty, start)
            cited.append(Unit(start, end, (text,), stanza))
        else:
            uncited[text] = item_id
    verse = _verse(lesson.revision_id, digest or _digest(lesson.revision_id), lesson.title)
    return [
        held.get(each.start)
        or Line(uncited.pop(each.text, None), each.text, each.stanza, start=each.start)
        for each in with_lines(verse, cited)
    ]


def sections_in(lesson: Lesson, lines: list[Line]) -> list[Section]:
    return sections_under([line.heading for line in lines]) if lesson.form == Form.PROSE else []


def _digest(revision_id: int) -> str:
    return SourceRevision.objects.values_list("sha256", flat=True).get(pk=revision_id)


@lru_cache(maxsize=POEMS_CACHED)
def _verse(revision_id: int, digest: str, title: str) -> tuple[Unit, ...]:
    """Every exercise needs it. The digest is in the key because a database may reuse an id."""
    text = SourceRevision.objects.values_list("text", flat=True).get(pk=revision_id)
    return tuple(verse_of(text, title))
