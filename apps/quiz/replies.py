"""What the chat says, in a form that a page and a terminal can both show."""

import re
from dataclasses import dataclass

from apps.content.wording import counted, shortened
from apps.memory.sides import Side

LONGEST_QUOTATION = 80
MEDIA_OR_FORMULA = re.compile(r"<(?:img|audio|video|svg|math)\b")


@dataclass(frozen=True)
class Line:
    parts: tuple[str | Side, ...]
    """A `Side` is the learner's own text, which has a language and a direction of its own."""
    tone: str = ""

    @property
    def has_face(self) -> bool:
        return any(isinstance(part, Side) and part.html for part in self.parts)

    def __str__(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


def line(*parts: str | Side, tone: str = "") -> Line:
    return Line(parts, tone)


def named(text: str, language: str = "") -> Side:
    """A name or a word of the learner's, cut to a length that suits a sentence."""
    return Side(shortened(text, LONGEST_QUOTATION), language)


def entry_count(number: int) -> str:
    return counted(number, "card")


class Refusal(Exception):
    """A command cannot be carried out. It is raised before anything has changed."""

    def __init__(self, *parts: str | Side) -> None:
        self.line = line(*parts)
        super().__init__(str(self.line))
