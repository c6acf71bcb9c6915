"""The registry of commands. None of them knows whether a page or a terminal is listening."""

from ..replies import Line, line
from . import answers, entries, quizzes, reports, sets, transfer
from .base import Command, Turn


def show_help(turn: Turn, argument: str) -> list[Line]:
    return [
        *(line(f"{command.usage} – {command.summary}", tone="listed") for command in COMMANDS),
        line("A leading / or ! is optional. In a quiz, just type the answer.", tone="aside"),
    ]


HELP = Command("study help", "", "this list", show_help)
IMPORT = Command("study import", "JSON", "a deck from JSON, or from a file", transfer.import_set)

COMMANDS = [
    Command("study create", "NAME MAIN TARGET", "a new deck, with two language codes", sets.create),
    Command("study list", "", "your decks", sets.list_sets),
    Command("study set", "NAME", "switch the active deck", sets.choose),
    Command("study add", "SOURCE = TARGET [| ALTERNATIVE …]", "add a card", entries.add),
    Command("study remove", "SOURCE", "remove a card", entries.remove),
    Command("study undo", "", "bring back the card just removed", entries.undo),
    Command("study due", "", "what is due in each direction", reports.due),
    Command("study stats", "", "levels, accuracy and the most missed", reports.stats),
    Command("study quiz", "[N] [reverse]", "ask up to N (10) due or new cards", quizzes.start),
    Command("study quiz continue", "", "ask more", quizzes.carry_on),
    Command("study quiz review", "", "ask the mistakes just made", quizzes.review),
    Command("study quiz stop", "", "end the quiz", quizzes.stop),
    Command("I don't know", "", "show the answer, as a miss", answers.give_up, True),
    Command("I was right", "", "count the last answer as right", answers.was_right, True),
    Command("I was wrong", "", "count the last answer as wrong", answers.was_wrong, True),
    Command("study keep", "", "accept that answer from now on", answers.keep, True),
    Command("study export", "", "the active deck as JSON, with its progress", transfer.export),
    IMPORT,
    HELP,
]
