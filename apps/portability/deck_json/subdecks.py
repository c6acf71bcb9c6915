"""A file of a deck with decks beneath it is imported as one file for each."""

from dataclasses import replace

from .reading import DeckFile


def split(file: DeckFile) -> list[DeckFile]:
    """The deck's own first. It also takes any entry that names no deck of the file."""
    if not file.subdecks:
        return [file]
    own = replace(file, entries=[], numbers=[], subdecks=[])
    parts = {"": own} | {
        each.name: DeckFile(each, [], [], []) for each in file.subdecks if each.name
    }
    for entry, number in zip(file.entries, file.numbers, strict=True):
        for name in dict.fromkeys(each for each in entry.decks if each in parts) or [""]:
            parts[name].entries.append(entry)
            parts[name].numbers.append(number)
    return list(parts.values())
