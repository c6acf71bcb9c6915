"""What the report says of whatever did not carry over."""

from collections.abc import Iterable, Iterator, Mapping

from django.utils.text import Truncator

from apps.content.wording import counted
from apps.notes.note_types import NoteType
from apps.notes.rendering.notes import Rendered, Renderer

from ...outcomes import Skipped
from ..reading.media import PackageMedia

LOST_FEATURES = {"<script": "Scripts", "{{tts": "Synthetic voices"}


def suspended(rendered: Rendered, renderer: Renderer) -> Iterator[Skipped]:
    for ordinal, problem in rendered.problems.items():
        front = Truncator(" ".join(rendered.draft.front[:100].split())).chars(60)
        where = f"“{front}”, {renderer.variant(ordinal)}"
        yield Skipped(where, problem)


def cards(count: int) -> Iterator[Skipped]:
    if count:
        yield Skipped(counted(count, "card"), "Their notes are missing, or have these cards twice.")


def reviews(left_out: Mapping[str, int], of_no_card: int) -> Iterator[Skipped]:
    for reason, count in {**left_out, "Their cards were deleted or left out.": of_no_card}.items():
        if count > 0:
            yield Skipped(f"{counted(count, 'row')} of the review log", reason)


def files(media: PackageMedia, missing: set[str]) -> Iterator[Skipped]:
    for name in sorted(missing):
        is_remote = name.startswith(("http:", "https:", "//"))
        absent = "Cards load nothing from the web." if is_remote else "It is not in the package."
        yield Skipped(_file(name), media.refused.get(name, absent))
    for name in media.unused():
        yield Skipped(_file(name), "No card shows or plays it.")


def notices(note_types: Iterable[NoteType]) -> Iterator[str]:
    sides = {
        each.name: "".join(template.question + template.answer for template in each.templates)
        for each in note_types
    }
    for mark, feature in LOST_FEATURES.items():
        if names := [f"“{name}”" for name, text in sides.items() if mark in text]:
            yield f"{feature} were left out of {Truncator(', '.join(names)).chars(200)}."


def _file(name: str) -> str:
    return f"File “{name[:200].replace(chr(0), '')}”"
