import readline  # noqa: F401  # Gives `input` editing, history and lines of any length.
import sys
from collections.abc import Iterator
from io import TextIOWrapper
from typing import Any

from django.utils import timezone

from apps.accounts.commands import LearnerCommand
from apps.portability.deck_json.writing import write_deck

from ...commands.base import plain
from ...models import Exchange
from ...operations import MAX_SIZE, Message, open_chat, send

GREETING = (
    "“study help” lists the commands. “I was right” or “I was wrong” corrects a verdict.\n"
    "Ctrl-D leaves, and a quiz is kept."
)


class Command(LearnerCommand):
    help = "Runs the chat quiz on standard input and output, a message a line."

    def handle(self, *args: Any, **options: Any) -> None:
        for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="replace")
        is_terminal = sys.stdin.isatty()
        follows = self._greet() if is_terminal else None
        for text in _typed_lines() if is_terminal else _piped_lines():
            if text.strip():
                message = Message(text, follows, text_only=True)
                exchange = send(learner=self.learner, message=message, now=timezone.now())
                follows = exchange.pk if is_terminal else None
                self._show(exchange)

    def _greet(self) -> int | None:
        self.stdout.write(GREETING)
        if not open_chat(learner=self.learner, now=timezone.now()).running_quiz:
            return None
        message = Message("/study quiz continue", text_only=True)
        exchange = send(learner=self.learner, message=message, now=timezone.now())
        self._show(exchange)
        return exchange.pk

    def _show(self, exchange: Exchange) -> None:
        if exchange.export:
            self.stdout.write(write_deck(exchange.export).decode())
        else:
            self.stdout.write("\n".join(plain(str(line)) for line in exchange.lines))
        self.stdout.flush()  # A program at the other end of a pipe waits for the reply.


def _typed_lines() -> Iterator[str]:
    try:
        while True:
            yield input("> ")
    except (EOFError, KeyboardInterrupt):
        print()


def _piped_lines() -> Iterator[str]:
    """Of a line past the limit, only enough is kept to have it refused."""
    enough = 2 * MAX_SIZE
    while text := sys.stdin.readline(enough):
        rest = text
        while len(rest) == enough and not rest.endswith("\n"):
            rest = sys.stdin.readline(enough)
        yield text
