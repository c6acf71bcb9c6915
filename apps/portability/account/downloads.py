"""The files in which a whole account can leave. Each is written a part at a time."""

from collections.abc import Callable
from datetime import datetime
from typing import IO

from apps.accounts.models import Learner

from ..anki.exporting.package import write_package
from ..exporters import ExportFormat
from ..outcomes import Progress
from .exporting.csv_zip import write_account_csv
from .exporting.json_file import account_json


def _json(learner: Learner, target: IO[bytes], now: datetime, progress: Progress) -> None:
    target.writelines(account_json(learner, now, progress))


def _package(
    learner: Learner, target: IO[bytes], now: datetime, progress: Progress
) -> Callable[[], None]:
    return write_package(learner, list(learner.decks.order_by("id")), target, now, progress)


# Keyed as `mnemo export --format` is.
DOWNLOADS = {
    "json": ExportFormat("json", "application/json", _json),
    "csv": ExportFormat("zip", "application/zip", write_account_csv),
    "apkg": ExportFormat("apkg", "application/apkg", _package),
}
