"""Imports a word list into one deck."""

from datetime import datetime
from pathlib import PurePath
from uuid import UUID

from pydantic import BaseModel

from apps.accounts.long_transactions import Steps
from apps.content.batches import batches
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck, Item
from apps.content.operations import ItemRows, find_or_create_items, items_by_fingerprint
from apps.content.queries import deck_named, word_decks
from apps.content.wording import counted, shortened
from apps.memory.operations.decks import create_deck
from apps.notes.operations import write_notes

from ..duplicates import Duplicates
from ..hiding.rows import HiddenRows
from ..lists.cards.layouts import LAYOUTS, ROWS
from ..lists.reading import WordList, read_list
from ..lists.table import Choices, Role, Row, Table, tidy
from ..outcomes import DeckDeletedError, Progress, Report, Save, UnusableFileError
from .base import Incoming

LAYOUT_LABELS = {ROWS: "A card on each line"} | {name: each.label for name, each in LAYOUTS.items()}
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
        into=incoming.owner.native_language,
    )
    if problem := _missing_choice(words, options.choices) or why_nothing(words):
        raise UnusableFileError(problem)
    parts = [ItemRows.of(drafts) for drafts in batches(words.drafts)]

    def save(hidden: HiddenRows, now: datetime) -> Steps[Report]:
        deck = _deck(incoming, options, words, now)
        languages = (deck.front_language, deck.back_language)
        known = items_by_fingerprint(deck.owner, [f for part in parts for f in part.fingerprints])
        duplicates = Duplicates(deck)
        items = cards = 0
        for number, (part, drafts) in enumerate(zip(parts, batches(words.drafts), strict=True)):
            yield number / len(parts)
            item_ids = find_or_create_items(
                owner=deck.owner,
                drafts=part,
                kind=Item.Kind.WORD,
                languages=languages,
                now=now,
                known=known,
            )
            duplicates.extend(item_ids)
            added = write_notes(deck=deck, drafts=drafts, item_ids=item_ids)
            items, cards = items + added.items, cards + added.cards
        fronts = (draft.front for draft in words.drafts)
        return Report(
            decks=[deck.name],
            items=items,
            cards=cards,
            duplicates=len(words.drafts) - items,
            skipped=words.skipped,
            duplicate_rows=duplicates.rows(words.table.unit, words.numbers, fronts),
            notices=notices(words) + _assumptions(words.table, options.choices),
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
    table = words.table
    if table.left_out:
        lines = _and_more(table.left_out[0], len(table.left_out))
        told.append(f"Left out, as no part of a card: {lines}.")
    if len(table.sheets) > 1:
        only = f"Only the {table.sheet_noun} “{table.sheet}” is read."
        told.append(f"{only} Import the others one by one.")
    return told + table.notices


def example(line: Row) -> str:
    return f"“{shortened(line.cells[0], 40)}” on line {line.number:,}"


def _and_more(first: Row, total: int) -> str:
    return example(first) + (f", and {counted(total - 1, 'more line')}" if total > 1 else "")


def _assumptions(table: Table, choices: Choices) -> list[str]:
    """The answers that were guessed, where there was no preview to ask the questions."""
    told = []
    if table.rival_layout and not choices.layout:
        read, rival = LAYOUT_LABELS[table.layout], LAYOUT_LABELS[table.rival_layout]
        told.append(f"It was read as “{read}”. For “{rival}”, use the Import page.")
    if (lone := table.lone_lines) and lone.are_joined and choices.join_lines is None:
        told.append(f"Joined to the back above: {_and_more(lone.first, lone.total)}.")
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
