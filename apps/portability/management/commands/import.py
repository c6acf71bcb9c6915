import json
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.core.management import CommandError, CommandParser

from apps.accounts.commands import LearnerCommand
from apps.accounts.locking import HoldLost
from apps.accounts.storage.faults import storage_fault
from apps.content.limits import MAX_DECK_NAME_LENGTH

from ...account.restoring.preparing import prepare_restore
from ...hiding.rows import CalledOff
from ...importers import importer_for
from ...importers.account import holds_account
from ...importers.base import Incoming, Options
from ...outcomes import Progress, Report, Save, Skipped, UnusableFileError
from ...running import import_file


class Command(LearnerCommand):
    help = "Imports a file into a learner's library, or restores an account file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--deck", default="", metavar="NAME", help="a new or existing deck")
        parser.add_argument("--front", type=int, metavar="N", help="the front's column, from 1")
        parser.add_argument("--back", type=int, metavar="N", help="the back's column, from 1")
        parser.add_argument("--sheet", default="", metavar="NAME", help="a workbook's sheet")
        parser.add_argument(
            "--with-deleted",
            action="store_true",
            help="bring back Anki notes that were deleted here",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, file: Path, **flags: Any) -> None:
        options = _options(flags)
        try:
            with file.open("rb") as stream:
                prepare = partial(self._prepare, stream, file.name, options)
                report = import_file(owner=self.learner, prepare=prepare)
        except OSError as error:
            if storage_fault(error):  # Of the temporary folder, and no fault of the file.
                raise
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except (CalledOff, HoldLost) as error:
            raise CommandError("The import stood still for too long, and was undone.") from error
        except UnusableFileError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(_as_json(report) if flags["json"] else _as_text(report))
        for notice in report.notices:
            self.stderr.write(notice, style_func=str)

    def _prepare(self, file: IO[bytes], name: str, options: Options, progress: Progress) -> Save:
        if not holds_account(file):
            incoming = Incoming(self.learner, name, file, options)
            return importer_for(file).prepare(incoming, progress)
        if options["deck_name"]:
            raise CommandError("An account file is restored whole, so leave out --deck.")
        return prepare_restore(self.learner, file, progress)


def _options(flags: dict[str, Any]) -> Options:
    columns = {side: flags[side] for side in ("front", "back") if flags[side] is not None}
    if min(columns.values(), default=1) < 1:
        raise CommandError("Columns count from 1.")
    if len(set(columns.values())) < len(columns):
        raise CommandError("The front and the back must be different columns.")
    if len(flags["deck"]) > MAX_DECK_NAME_LENGTH:
        raise CommandError(f"A deck's name can have {MAX_DECK_NAME_LENGTH} characters at most.")
    roles = {number - 1: side for side, number in columns.items()}
    choices = {"roles": roles, "sheet": flags["sheet"]}
    return {"deck_name": flags["deck"], "choices": choices, "with_deleted": flags["with_deleted"]}


def _as_json(report: Report) -> str:
    fields = asdict(replace(report, skipped=_remarks(report)))
    del fields["suspended"], fields["notices"]
    if not report.duplicate_rows:
        del fields["duplicate_rows"]
    return json.dumps(fields)


def _remarks(report: Report) -> list[Skipped]:
    suspended = (
        Skipped(row.where, f"The card arrived suspended. {row.reason}") for row in report.suspended
    )
    return [*suspended, *report.skipped]


def _as_text(report: Report) -> str:
    decks = (
        ", ".join(report.decks)
        if len(report.decks) in (1, 2, 3)
        else f"{len(report.decks):,} decks"
    )
    summary = (
        f"{decks}: {report.items:,} added, {report.duplicates:,} already there, "
        f"{len(report.skipped):,} skipped."
    )
    if report.suspended:
        summary += f" Suspended cards: {len(report.suspended):,}."
    if report.reviews or report.media:
        summary += (
            f" Cards: {report.cards:,}, reviews: {report.reviews:,}, files: {report.media:,}."
        )
    rows = [*_remarks(report), *report.duplicate_rows]
    return "\n".join([summary, *(f"{row.where}: {row.reason}" for row in rows)])
