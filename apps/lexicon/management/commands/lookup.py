from typing import Any

from django.core.management import CommandError, CommandParser

from apps.accounts.commands import DatabaseCommand
from apps.lexicon.management.languages import add_languages, write_json
from apps.lexicon.models import Pack, Word
from apps.lexicon.queries import examples_of, look_up, pack_of
from apps.lexicon.records import Languages

EXAMPLES_SHOWN = 5


class Command(DatabaseCommand):
    help = "Look words up in a language's pack, and print a JSON line for each."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("words", nargs="+", metavar="WORD")
        add_languages(parser)

    def handle(self, *args: Any, words: list[str], **options: Any) -> None:
        languages = Languages(options["language"], options["into"])
        if (pack := pack_of(*languages)) is None:
            raise CommandError(f"There is no pack of {languages}; `mnemo addpack` adds one.")
        for text in words:
            write_json(self.stdout, {"word": text} | _described(pack, look_up(pack, text)))


def _described(pack: Pack, found: list[Word]) -> dict[str, Any]:
    if not found:
        lists: dict[str, Any] = {key: [] for key in ("meanings", "examples", "also", "credits")}
        return {"lemma": None, "rank": None} | lists
    word, *others = found
    examples = examples_of(pack, word, EXAMPLES_SHOWN)
    used = {sense.source for each in found for sense in each.senses}
    used.update(each.source for each in examples)
    return {
        "lemma": word.lemma,
        "rank": word.rank,
        "meanings": _meanings(word),
        "examples": [
            {"text": each.text, "translations": each.translations, "author": each.author}
            for each in examples
        ],
        "also": [{"lemma": each.lemma, "meanings": _meanings(each)} for each in others],
        "credits": [str(source) for source in pack.sources.filter(number__in=used)],
    }


def _meanings(word: Word) -> list[str]:
    return list(dict.fromkeys(sense.text for sense in word.senses))
