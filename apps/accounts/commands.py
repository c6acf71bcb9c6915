"""Bases for management commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from .locking import wait_for_hold, wait_for_holds
from .models import Learner, UndoRecord

MIGRATION_LOCK = int.from_bytes(b"mnemo")


@contextmanager
def migration_lock() -> Iterator[None]:
    """Without it, two commands started on a new database would both create the tables."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "migrate.lock").open("w") as lock_file:
            locks.lock(lock_file, locks.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def migrate_if_needed() -> None:
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # An interrupted import can only be undone in the tables that it was writing to.
            if UndoRecord._meta.db_table in connection.introspection.table_names():
                wait_for_holds()
            call_command("migrate", interactive=False, verbosity=0)


class DatabaseCommand(BaseCommand):
    """A command that works on a new or outdated database, by migrating it first."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        self.prepare(options)
        return super().execute(*args, **options)

    def prepare(self, options: dict[str, Any]) -> None:
        migrate_if_needed()


class LearnerCommand(DatabaseCommand):
    """A command that takes `--user EMAIL` and finds that learner in `self.learner`."""

    learner: Learner

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.add_argument("--user", required=True, metavar="EMAIL", help="the learner's e-mail")
        return parser

    def prepare(self, options: dict[str, Any]) -> None:
        super().prepare(options)
        email = options["user"]
        try:
            self.learner = Learner.objects.get_by_natural_key(email)
        except Learner.DoesNotExist:
            raise CommandError(
                f"No learner has the e-mail address {email}; `mnemo adduser` creates one."
            ) from None
        if self.learner.held_at:
            wait_for_hold(self.learner.pk)
            self.learner.refresh_from_db()
