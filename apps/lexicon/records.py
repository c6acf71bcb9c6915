"""What a reader finds in a file."""

from dataclasses import dataclass
from typing import NamedTuple

from apps.accounts.languages import language_name


class Languages(NamedTuple):
    """The language that is learnt, and that of its meanings."""

    language: str
    into: str

    def __str__(self) -> str:
        return f"{language_name(self.language)} with {language_name(self.into)}"


@dataclass(frozen=True)
class Credit:
    """Whose work the records after it are."""

    title: str
    makers: str = ""
    licence: str = ""


class Meaning(NamedTuple):
    headword: str
    text: str
    part: str = ""
    """Of speech."""
    reading: str = ""
    score: float = 0
    """The dictionary's own opinion of how common it is."""


class Inflection(NamedTuple):
    form: str
    headword: str


class Pair(NamedTuple):
    text: str
    translation: str = ""
    author: str = ""


class Numbered(NamedTuple):
    """One of Tatoeba's sentences, which a `Link` ties to its translations."""

    number: int
    text: str
    author: str
    is_translation: bool


class Link(NamedTuple):
    first: int
    second: int


class Skipped(NamedTuple):
    """A line or an entry that cannot be used."""


Record = Credit | Meaning | Inflection | Pair | Numbered | Link | Skipped
