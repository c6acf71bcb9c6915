import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b

from .faces import Faces
from .search import in_sections


@dataclass(frozen=True, slots=True)
class ItemDraft:
    """What an item says. Whoever makes a draft has checked it against `limits`."""

    front: str
    back: str
    reading: str = ""
    accepted: tuple[str, ...] = ()
    notes: str = ""
    tags: tuple[str, ...] = ()
    origin: str = ""
    accepted_fronts: tuple[str, ...] = ()
    run_id: int | None = None
    faces: Faces = field(default_factory=dict, hash=False)
    choices: tuple[str, ...] = ()
    rubric: str = ""
    hooks: str = ""

    @property
    def fingerprint(self) -> int:
        """Equal for duplicates. Another meaning, reading or capital letter makes another item."""
        if self.origin:
            identity = self.origin
        else:
            sides = f"{self.front}\x00{self.back}\x00{self.reading}"
            identity = " ".join(unicodedata.normalize("NFC", sides).split())
        return int.from_bytes(blake2b(identity.encode(), digest_size=8).digest(), signed=True)

    @property
    def search_text(self) -> str:
        """In the order of `Section`. Each tag has a space on either side."""
        sides = (self.front, self.back, self.reading)
        others = (*self.accepted, *self.accepted_fronts, self.hooks)
        if self.faces:
            shown = (
                text for face in self.faces.values() for text in (face["prompt"], face["answer"])
            )
            others += tuple(text for text in dict.fromkeys(shown) if text not in sides)
        tags = f" {joined_tags(self.tags)} " if self.tags else ""
        return in_sections((*sides, self.notes, "\n".join(filter(None, others)), tags))


def joined_notes(notes: str, hooks: str) -> str:
    """For the item's owner alone, wherever there is one place for both."""
    return f"{notes}\n{hooks}" if notes and hooks else notes or hooks


def joined_tags(tags: Iterable[str]) -> str:
    """Tags are kept in one column with spaces between them, so a tag's own spaces become `_`."""
    return " ".join(dict.fromkeys("_".join(tag.split()) for tag in tags if tag.strip()))
