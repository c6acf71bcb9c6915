import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.management import CommandError, CommandParser
from django.utils import timezone

from apps.accounts.commands import LearnerCommand
from apps.accounts.locking import learner_lock
from apps.content.limits import MAX_DECK_NAME_LENGTH

from ...account.restoring.preparing import prepare_restore
from ...importers import importer_for, read_within_limit
from ...importers.account import holds_account
from ...importers.base import Incoming, Options, Save
from ...outcomes import Report, Skipped, UnusableFileError, no_progress
from ...running import refresh_statistics


class Command(LearnerCommand):
    help = "Imports a file into a learner's library, or restores an account file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--deck", default="", metavar="NAME", help="a new or existing deck")
        parser.add_argument("--front", type=int, metavar="N", help="the front's column, from 1")
        parser.add_argument("--back", type=int, metavar="N", help="the back's column, from 1")
        parser.add_argument("--sheet", default="", metavar="NAME", help="a workbook's sheet")
        parser.add_argument("--json", action="store_true", help="print the report as JSON")

    def handle(self, *args: Any, file: Path, **flags: Any) -> None:
        options = _options(flags)
        try:
            with file.open("rb") as stream:
                save = self._prepare(File(stream, file.name), options)
            with learner_lock(self.learner.pk):
                report = save(timezone.now())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except UnusableFileError as error:
            raise CommandError(str(error)) from error
        refresh_statistics(report)
        self.stdout.write(_as_json(report) if flags["json"] else _as_text(report))
        for notice in report.notices:
            self.stderr.write(notice, style_func=str)

    def _prepare(self, file: "File[bytes]", options: Options) -> Save:
        if not holds_account(file):
            incoming = Incoming(self.learner, str(file.name), read_within_limit(file), options)
            return importer_for(incoming.data).prepare(incoming, no_progress)
        if options["deck_name"]:
            raise CommandError("An account file is restored whole, so leave out --deck.")
        return prepare_restore(self.learner, file, no_progress)


def _options(flags: dict[str, Any]) -> Options:
    columns = {side: flags[side] for side in ("front", "back") if flags[side] is not None}
    if min(columns.values(), default=1) < 1:
        raise CommandError("Columns count from 1.")
    if len(set(columns.values())) < len(columns):
        raise CommandError("The front and the back must be different columns.")
    if len(flags["deck"]) > MAX_DECK_NAME_LENGTH:
        raise CommandError(f"A deck's name can have {MAX_DECK_NAME_LENGTH} characters at most.")
    roles = {number - 1: side for side, number in columns.items()}
    return {"deck_name": flags["deck"], "choices": {"roles": roles, "sheet": flags["sheet"]}}


def _as_json(report: Report) -> str:
    fields = asdict(replace(report, skipped=_remarks(report)))
    del fields["suspended"], fields["notices"]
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
    return "\n".join([summary, *(f"{row.where}: {row.reason}" for row in _remarks(report))])
