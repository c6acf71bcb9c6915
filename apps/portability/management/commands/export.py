from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from apps.accounts.commands import LearnerCommand
from apps.accounts.storage.disks import NO_ROOM, is_full
from apps.content.models import Deck
from apps.content.queries import decks_called

from ...account.downloads import DOWNLOADS
from ...exporters import FORMATS

ABOUT_REVIEWS = (
    "Anki never takes new reviews for a card that it already has. "
    "To take them too, import this into a new profile."
)


class Command(LearnerCommand):
    help = "Writes one of a learner's decks, or their whole account, to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=FORMATS)
        parser.add_argument("--deck", metavar="NAME", help="leave it out for the whole account")
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")

    def handle(self, *args: Any, format: str, output: Path, **flags: Any) -> None:
        deck = None if flags["deck"] is None else self._deck(flags["deck"])
        try:
            with output.open("wb") as file:
                if deck:
                    FORMATS[format].write(deck, file, timezone.now())
                else:
                    DOWNLOADS[format].write(self.learner, file, timezone.now())
        except OSError as error:
            if error.errno in NO_ROOM and _has_room(output):
                raise  # It is the temporary folder that is full.
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
        if format == "apkg":
            self.stderr.write(ABOUT_REVIEWS, style_func=str)

    def _deck(self, name: str) -> Deck:
        match decks_called(self.learner, name):
            case [deck]:
                return deck
            case [one, other, *_]:
                raise CommandError(
                    f"Several decks are called “{name}”. Give a full name, such as “{one}” or "
                    f"“{other}”."
                )
        raise CommandError(f"{self.learner} has no deck named “{name}”.")


def _has_room(output: Path) -> bool:
    return output.is_file() and not is_full(output.parent)
