import json
from collections import defaultdict
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone

from apps.accounts.commands import LearnerCommand
from apps.content.batches import batches
from apps.content.models import DeckItem, Item

from ...advice import advice_for
from ...queries import SearchError, find_items

SHORT_OPTIONS = ("-h", "-v")


class SearchParser(CommandParser):
    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """`-is:new` is a search. After a space, argparse does not take it for an option."""
        spaced = [f" {each}" if _is_negation(each) else each for each in args]
        return super().parse_args(spaced, namespace)


class Command(LearnerCommand):
    help = "Prints a line of JSON for each of a learner's items that a search finds."

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        usual = super().create_parser(prog_name, subcommand, **kwargs)
        return SearchParser(
            prog=usual.prog,
            description=usual.description,
            formatter_class=usual.formatter_class,
            called_from_command_line=usual.called_from_command_line,
            parents=[usual],
            add_help=False,
        )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "terms", metavar="QUERY", nargs="+", help="such as 'tag:exam1 -is:suspended'"
        )

    def handle(self, *args: Any, terms: list[str], **flags: Any) -> None:
        query, now = " ".join(terms), timezone.now()
        try:
            found = find_items(self.learner, query, now)
        except SearchError as error:
            raise CommandError(str(error)) from error
        item_ids = sorted(found.values_list("id", flat=True))
        for batch in batches(item_ids):
            self._print(batch)
        if advice := advice_for(self.learner, query, now, has_results=bool(item_ids)):
            self.stderr.write(advice, style_func=str)

    def _print(self, item_ids: list[int]) -> None:
        decks = defaultdict(list)
        entries = DeckItem.objects.filter(item__in=item_ids)
        for item_id, name in entries.values_list("item", "deck__name"):
            decks[item_id].append(name)
        items = Item.objects.filter(id__in=item_ids).order_by("id")
        for pk, front, back, tags in items.values_list("id", "front", "back", "tags"):
            line = {"front": front, "back": back, "decks": sorted(decks[pk]), "tags": tags.split()}
            self.stdout.write(json.dumps(line, ensure_ascii=False))


def _is_negation(argument: str) -> bool:
    return argument[:1] == "-" and argument[:2] != "--" and argument not in SHORT_OPTIONS
