"""What a collection holds, the same whichever generation of Anki wrote it."""

from enum import IntEnum
from typing import NamedTuple

ORIGIN_PREFIX = "anki:"
OWN_GUID_PREFIX = "mnemo-"
"""With an item's UUID, the guid of a note that began in Mnemo."""


class AnkiNote(NamedTuple):
    id: int
    guid: str
    """As `guid_key` gives it."""
    note_type_id: int
    modified: int
    tags: str
    fields: str


def guid_key(guid: str, note_id: int) -> str:
    """The guid by which a note is known here. Some programs write none, or a very long one."""
    return guid[:150] or str(note_id)


class Stage(IntEnum):
    NEW = 0
    LEARNING = 1
    REVIEW = 2
    RELEARNING = 3


SUSPENDED_QUEUE = -1
BURIED_WITH_SIBLING_QUEUE = -2
BURIED_QUEUE = -3
FLAG_BITS = 0b111
"""The part of a card's `flags` that is its colour."""


class AnkiCard(NamedTuple):
    """The deck and the due value are the card's own, even while a filtered deck borrows it."""

    id: int
    note_id: int
    deck_id: int
    ordinal: int
    stage: int
    queue: int
    due: int
    interval: int
    ease: int
    flag: int
    data: str

    @property
    def is_suspended(self) -> bool:
        return self.queue == SUSPENDED_QUEUE

    @property
    def is_buried(self) -> bool:
        return self.queue in (BURIED_QUEUE, BURIED_WITH_SIBLING_QUEUE)


class LogKind(IntEnum):
    LEARNING = 0
    REVIEW = 1
    RELEARNING = 2
    FILTERED = 3
    MANUAL = 4


STARTING_EASE = 2500
MOVED_EASE = 2501
"""Marks an exported review whose time was moved on, since no two in Anki may share one."""


class LogRow(NamedTuple):
    milliseconds: int
    button: int
    ease: int
    duration: int
    kind: int
