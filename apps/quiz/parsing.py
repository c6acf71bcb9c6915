"""Telling commands from answers."""

import re

from rapidfuzz import fuzz

from apps.practice.checking import answer_key
from apps.practice.exercises.questions import thawed_sides
from apps.practice.matching import MAX_ANSWER_LENGTH, Outcome, check
from apps.practice.models import Exercise

from .commands import COMMANDS, HELP
from .commands.base import Command

PREFIXES = ("/", "!")
LONGEST_NAME = 40
NEAR_ENOUGH = 70
STUDY_AND_MORE = re.compile(r"study\s", re.IGNORECASE)


def _pattern(command: Command) -> re.Pattern[str]:
    name = command.name.replace(" ", r"\s+").replace("'", "['’]?")
    # Phones end a sentence with a full stop.
    ending = r"(?:\s|\Z)" if command.arguments else r"[.!]?\Z"
    return re.compile(rf"(?:study\s+(?=I\s))?{name}{ending}", re.IGNORECASE)


# The longest name is tried first, so that “study quiz stop” is not “study quiz”.
PATTERNS = [(_pattern(each), each) for each in sorted(COMMANDS, key=lambda c: -len(c.name))]


def find_command(text: str) -> tuple[Command, str] | None:
    """The command, and its argument as it was typed."""
    text = _unprefixed(text)
    if text.casefold() == "study":
        return HELP, ""
    for pattern, command in PATTERNS:
        if found := pattern.match(text):
            argument = text[found.end() :].strip()
            return None if _is_misspelt(command, argument) else (command, argument)
    return None


def is_answer(text: str, question: Exercise | None) -> bool:
    """In a quiz anything is, but for what looks like a command and is not the right answer."""
    if text.casefold() == "study":
        return True
    if not (text.startswith(PREFIXES) or STUDY_AND_MORE.match(text) or find_command(text)):
        return True
    if question is None or len(text) > MAX_ANSWER_LENGTH:
        return False
    sides = thawed_sides(question.content)
    if text.startswith(PREFIXES):
        return text in (sides.answer.text, *sides.accepted)
    return check(text, answer_key(sides)).outcome != Outcome.WRONG


def nearest_command(text: str) -> Command:
    words = _unprefixed(text)[:LONGEST_NAME].casefold().split()
    if words and fuzz.ratio(words[0], "study") >= NEAR_ENOUGH:
        words = words[1:]

    def likeness(command: Command) -> tuple[float, int]:
        name = command.name.casefold().removeprefix("study ").split()
        typed = " ".join(words[: len(name)])
        whole, last = fuzz.ratio(typed, " ".join(name)), fuzz.ratio(typed, name[-1]) - 1
        # Of two that fit, the one that explains more of the message is the better guess.
        explains_more = len(name) > 1 and len(words) >= len(name) and whole >= NEAR_ENOUGH + 10
        return max(whole, last) + 25 * explains_more, -len(name)

    best = max(COMMANDS, key=likeness)
    return best if likeness(best)[0] >= NEAR_ENOUGH - 20 else HELP


def _is_misspelt(command: Command, argument: str) -> bool:
    """“study quiz stpo” is a longer command gone wrong, not an argument of the shorter."""
    typed = argument[:LONGEST_NAME].casefold()
    longer = (each.name for each in COMMANDS if each.name.startswith(f"{command.name} "))
    return any(fuzz.ratio(typed, name.split()[-1]) >= NEAR_ENOUGH for name in longer)


def _unprefixed(text: str) -> str:
    return text[1:].lstrip() if text.startswith(PREFIXES) else text
