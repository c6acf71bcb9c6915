from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from apps.lexicon.limits import MEGABYTE
from apps.lexicon.management.languages import add_languages, write_json
from apps.material.decoding import NotTextError, decode
from apps.material.lemmas import lemma_of
from apps.material.words import words_of

MAX_MEGABYTES = 20


class Command(BaseCommand):
    help = "Print the words of each line of a text file, with their lemmas, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        add_languages(parser, with_into=False)

    def handle(self, *args: Any, file: Path, language: str, **options: Any) -> None:
        with file.open("rb") as opened:
            data = opened.read(MAX_MEGABYTES * MEGABYTE + 1)
        if len(data) > MAX_MEGABYTES * MEGABYTE:
            raise CommandError(f"This file is larger than {MAX_MEGABYTES} MB.")
        try:
            text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
        except NotTextError as error:
            raise CommandError(str(error)) from error
        for line in text.removesuffix("\n").split("\n") if text else []:
            words = words_of(line, language)
            write_json(
                self.stdout, [{"text": w.text, "lemma": lemma_of(w, language)} for w in words]
            )
