"""A note type: the fields that its notes have, and the templates that make cards of them."""

from dataclasses import astuple, dataclass, field
from hashlib import blake2b
from typing import Any

FIELD_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Template:
    name: str
    question: str
    answer: str


@dataclass(frozen=True)
class NoteType:
    id: int
    name: str
    is_cloze: bool
    fields: tuple[str, ...]
    templates: tuple[Template, ...]
    css: str
    options: dict[str, Any] = field(default_factory=dict, compare=False)
    """What only Anki's editor uses, such as right-to-left. They do not make it another type."""


def checksum(value: object) -> int:
    return int.from_bytes(blake2b(repr(value).encode(), digest_size=8).digest(), signed=True)


def type_checksum(note_type: NoteType) -> int:
    return checksum(astuple(note_type)[:-1])
