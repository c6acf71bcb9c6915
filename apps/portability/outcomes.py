"""How an import is going and how it ends, whatever kind of file it read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apps.accounts.long_transactions import Steps

    from .hiding.rows import HiddenRows

Progress = Callable[[str, float], None]
"""Is told the step in words, and how much of the work is done, from 0 to 1."""


def no_progress(step: str, done: float) -> None:
    """For callers with no one to tell."""


def share_of(progress: Progress, start: float, end: float) -> Progress:
    """For a stage of the work that counts from 0 to 1 by itself."""
    return lambda step, done: progress(step, start + (end - start) * done)


class UnusableFileError(Exception):
    """Nothing can be imported. The message tells the learner why, and what to do."""


class DeckDeletedError(UnusableFileError):
    def __init__(self) -> None:
        super().__init__("The deck that you chose has been deleted.")


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class Report:
    """The numbers are what was added. All down to `skipped` are keys of `mnemo import --json`."""

    decks: list[str]
    items: int = 0
    cards: int = 0
    reviews: int = 0
    media: int = 0
    duplicates: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    duplicate_rows: list[Skipped] = field(default_factory=list)
    """Of a list or a deck's JSON, where a duplicate is told by its text."""
    suspended: list[Skipped] = field(default_factory=list)
    """Cards that were added, but cannot be shown faithfully."""
    notices: list[str] = field(default_factory=list)


Save = Callable[["HiddenRows", datetime], "Steps[Report]"]
"""Writes what it can ahead, hidden, and returns the steps of the transaction that does the rest."""
