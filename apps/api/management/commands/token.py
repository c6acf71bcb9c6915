import json
from itertools import count
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from apps.accounts.commands import LearnerCommand
from apps.accounts.locking import learner_lock

from ...tokens.forms import TokenForm
from ...tokens.operations import create_token, revoke_token


class Command(LearnerCommand):
    help = "Prints a new API token for a learner, or lists or revokes theirs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--read-only", action="store_true", help="the new one changes nothing")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--name", help="what to call the new one")
        action.add_argument("--list", action="store_true", help="print a JSON line for each")
        action.add_argument("--revoke", metavar="NAME", help="stop the one of that name working")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["list"]:
            self._list()
        elif options["revoke"] is not None:
            self._revoke(options["revoke"])
        else:
            self.stdout.write(self._create(options["name"], read_only=options["read_only"]))

    def _list(self) -> None:
        tokens = self.learner.tokens.order_by("id")
        for token in tokens.values("name", "read_only", "created_at", "last_used_at"):
            self.stdout.write(json.dumps(token, cls=DjangoJSONEncoder, ensure_ascii=False))

    def _revoke(self, name: str) -> None:
        token = self.learner.tokens.filter(name=name).first()
        if token is None:
            raise CommandError(f"{self.learner} has no token of that name; --list shows theirs.")
        revoke_token(token=token)

    def _create(self, name: str | None, *, read_only: bool) -> str:
        if not self.learner.is_active:
            raise CommandError(f"The account of {self.learner} is switched off.")
        with learner_lock(self.learner.pk):
            fields = {"name": (name or "").strip() or self._free_name(), "read_only": read_only}
            form = TokenForm(fields, owner=self.learner)
            if not form.is_valid():
                raise CommandError(next(iter(form.errors.values()))[0])
            return create_token(owner=self.learner, now=timezone.now(), **form.cleaned_data)

    def _free_name(self) -> str:
        taken = set(self.learner.tokens.values_list("name", flat=True))
        names = (f"Command line {number}" for number in count(1))
        return next(name for name in names if name not in taken)
