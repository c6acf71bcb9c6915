"""A file of a deck with decks beneath it is imported as one file for each."""

from dataclasses import replace

from .entries import Entries
from .reading import DeckFile


def split(file: DeckFile) -> list[DeckFile]:
    """The deck's own first. It also takes any entry that names no deck of the file."""
    if not file.subdecks:
        return [file]
    own = replace(file, entries=Entries(file.entries), numbers=[], subdecks=[])
    parts = {"": own} | {
        each.name: DeckFile(each, Entries(file.entries), [], [])
        for each in file.subdecks
        if each.name
    }
    for index, entry in enumerate(file.entries):
        for name in dict.fromkeys(each for each in entry.decks if each in parts) or [""]:
            parts[name].entries.take(index)
            parts[name].numbers.append(file.numbers[index])
    return list(parts.values())
