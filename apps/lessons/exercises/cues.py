"""Lines of a poem that an exercise shows among those that it asks, and does not mark."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict


class Cue(TypedDict):
    text: str
    stanza: int | None
    place: int
    """How many of the exercise's parts come before it."""


@dataclass(frozen=True)
class ShownLine:
    text: str
    stanza: int | None
    part: Mapping[str, Any] | None = None
    """None for a cue."""
    number: int | None = None
    """Its index among the parts."""


def shown_lines(content: Mapping[str, Any]) -> Iterator[ShownLine]:
    """An exercise's parts and cues, in the poem's order."""
    cues: list[Cue] = list(reversed(content.get("cues", [])))
    for number, part in enumerate([*content["parts"], None]):
        while cues and cues[-1]["place"] == number:
            cue = cues.pop()
            yield ShownLine(cue["text"], cue["stanza"])
        if part:
            yield ShownLine(part["answer"], part.get("stanza"), part, number)
