from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from apps.accounts.commands import DatabaseCommand
from apps.content.wording import counted
from apps.lexicon.limits import PackError
from apps.lexicon.management.languages import add_languages, write_json
from apps.lexicon.operations import add_files
from apps.lexicon.records import Languages


class Command(DatabaseCommand):
    help = "Add dictionaries and sentences to a language's pack."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        add_languages(parser)
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        languages = Languages(options["language"], options["into"])
        try:
            added = add_files(languages=languages, files=files, now=timezone.now())
        except PackError as error:
            raise CommandError(str(error)) from error
        if options["json"]:
            write_json(self.stdout, asdict(added))
        else:
            self.stdout.write(
                f"Added {counted(added.headwords, 'headword')} and "
                f"{counted(added.sentences, 'sentence')} to {languages}; "
                f"{added.skipped:,} skipped."
            )
