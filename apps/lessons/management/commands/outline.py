import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from apps.lessons.reading.key_points import key_points
from apps.lessons.reading.outline import Kind, outline_of
from apps.material.files.reading import read_file
from apps.material.files.values import MAX_BYTES, UnreadableError


class Command(BaseCommand):
    help = "Print how a text, book, page or subtitle file is read, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--kind", choices=list(map(str, Kind)), help="read it as this kind")

    def handle(self, *args: Any, file: Path, kind: Kind | None, **options: Any) -> None:
        try:
            with Path(file).open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
            outline = outline_of(read_file(data, str(file)), kind)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except UnreadableError as error:
            raise CommandError(str(error)) from error
        points = () if outline.kind is Kind.POEM else key_points(outline)
        report = {
            "kind": outline.kind,
            "title": outline.title,
            "author": outline.author,
            "stanzas": [[line.text for line in stanza] for stanza in outline.stanzas],
            "pairs": [[pair.term.text, pair.definition.text] for pair in outline.pairs],
            "sentences": [each.text for part in outline.paragraphs for each in part.sentences],
            "concepts": [{"concept": p.concept, "definition": p.definition} for p in points],
            "text": outline.text,
        }
        # Escapes keep the JSON whole where the output is not UTF-8, as in a Windows pipe.
        escaped = getattr(self.stdout, "encoding", None) != "utf-8"
        self.stdout.write(json.dumps(report, ensure_ascii=escaped, indent=2))
