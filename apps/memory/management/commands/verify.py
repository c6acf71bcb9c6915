from itertools import chain
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.utils.module_loading import import_string

from apps.accounts.commands import DatabaseCommand
from apps.accounts.locking import wait_for_holds
from apps.content.models import Citation
from apps.content.models.bin import IMPORT_KIND
from apps.memory.models import Card
from apps.memory.verification import all_differences


class Command(DatabaseCommand):
    help = "Replays every card's log, resolves every citation, and reports any difference."

    def handle(self, *args: Any, **options: Any) -> None:
        wait_for_holds()
        found = 0
        further = (import_string(path)() for path in settings.VERIFIERS)
        for difference in chain(all_differences(), *further):
            self.stdout.write(difference)
            found += 1
        if found:
            raise CommandError(f"Differences found: {found}.")
        cards = Card.with_bin.exclude(bin_entry__kind=IMPORT_KIND)
        self.stdout.write(f"All {cards.count()} cards agree with their logs.")
        self.stdout.write(f"All {Citation.objects.count()} citations resolve.")
