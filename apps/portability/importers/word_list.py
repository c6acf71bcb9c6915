"""Imports a word list into one deck."""

from datetime import datetime
from pathlib import PurePath
from uuid import UUID

from pydantic import BaseModel

from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck
from apps.content.queries import deck_named, word_decks
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items

from ..lists.reading import Choices, WordList, read_list
from ..lists.table import Role, tidy
from ..outcomes import DeckDeletedError, Progress, Report, UnusableFileError
from .base import Incoming, Save

# Writing happens in one transaction, from which no progress can be seen.
_READING_SHARE = 0.4


class ListOptions(BaseModel):
    """Whatever is left empty is guessed."""

    choices: Choices = Choices()
    deck: UUID | None = None
    deck_name: str = ""
    front_language: str | None = None
    back_language: str | None = None

    def name(self, words: WordList, file_name: str) -> str:
        name = self.deck_name or words.table.declared.deck or PurePath(file_name).stem
        return " ".join(tidy(name).split())[:MAX_DECK_NAME_LENGTH] or "Imported list"

    def languages(self, words: WordList) -> dict[str, str]:
        guessed = {"front_language": words.front_language, "back_language": words.back_language}
        return guessed | self.model_dump(include=set(guessed), exclude_none=True)


def prepare_list(incoming: Incoming, progress: Progress) -> Save:
    options = ListOptions.model_validate(incoming.options)
    progress("Reading the file", 0)
    words = read_list(
        incoming.data,
        options.choices,
        progress=lambda step, done: progress(step, done * _READING_SHARE),
    )
    if problem := _missing_choice(words, options.choices) or why_nothing(words):
        raise UnusableFileError(problem)
    progress(f"Saving {len(words.drafts):,} items", _READING_SHARE)

    def save(now: datetime) -> Report:
        deck = _deck(incoming, options, words, now)
        added = add_items(deck=deck, drafts=words.drafts, now=now)
        return Report(
            decks=[deck.name],
            items=added.items,
            cards=added.cards,
            duplicates=added.duplicates,
            skipped=words.skipped,
            notices=notices(words),
        )

    return save


def why_nothing(words: WordList) -> str:
    """Why the list gives no items, or "" if it gives some."""
    if words.drafts:
        return ""
    if not words.skipped:
        return "This list has a header but no rows beneath it."
    if not {Role.FRONT, Role.BACK} <= set(words.roles):
        return "A list needs one column for the front and one for the back, as in “Hund - dog”."
    return f"No row can be imported. {words.skipped[0].where}: {words.skipped[0].reason}"


def notices(words: WordList) -> list[str]:
    """What is in the file but is no part of the list."""
    told = [f"Left out as a title: “{' '.join(row.filled)[:100]}”" for row in words.parts.title]
    if len(words.table.sheets) > 1:
        told.append(f"Only the sheet “{words.table.sheet}” is read. Import the others one by one.")
    return told


def _missing_choice(words: WordList, choices: Choices) -> str:
    if (last := max(choices.roles, default=-1)) >= len(words.roles):
        return f"There is no column {last + 1}: this list has {len(words.roles)}."
    if choices.sheet and choices.sheet not in words.table.sheets:
        return f"This file has no sheet named “{choices.sheet}”."
    return ""


def _deck(incoming: Incoming, options: ListOptions, words: WordList, now: datetime) -> Deck:
    owner = incoming.owner
    if options.deck:
        if chosen := word_decks(owner).filter(uuid=options.deck).first():
            return chosen
        raise DeckDeletedError
    name, languages = options.name(words, incoming.file_name), options.languages(words)
    return deck_named(owner, name) or create_deck(owner=owner, name=name, now=now, **languages)
