import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from apps.accounts.storage.disks import database_file
from apps.accounts.storage.faults import StorageFault, storage_fault
from apps.accounts.storage.reserve import draw_on_reserve
from apps.admin_console.storage.backups import copy_database


class Command(BaseCommand):
    """Does not migrate first: a backup taken before an upgrade must suit the old version."""

    help = "Copy the SQLite database, even while Mnemo is running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=".",
            metavar="FILE",
            help="a new file, or a folder to put a dated one in; end a new folder's name with / "
            "(default: this folder)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        source = database_file()
        if source is None:
            raise CommandError("This database is PostgreSQL; back it up with pg_dump.")
        if not source.exists():
            raise CommandError(f"There is no database at {source}; check MNEMO_DATA_DIR.")
        target = _target(str(options["file"]))
        draw_on_reserve()
        try:
            copy_database(source, target)
        except (sqlite3.Error, OSError) as error:
            if storage_fault(error) is StorageFault.FULL:
                raise CommandError(
                    f"The disk is full, so no backup was written to {target.parent}."
                ) from error
            raise
        self.stdout.write(f"Backed up to {target}.")


def _target(given: str) -> Path:
    """The argument stays text until here, because a `Path` forgets that it ended in a slash."""
    target = Path(given)
    if given.endswith(("/", "/.")) and not target.is_dir():
        if target.exists():
            raise CommandError(f"{target} is a file, not a folder; move it or choose another name.")
        target.mkdir(mode=0o700, parents=True)
    if target.is_dir():
        target /= f"mnemo-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    if target.exists():
        raise CommandError(f"{target} already exists; choose another name.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder called {target.parent}.")
    return target
