from django.db.models import QuerySet, Sum

from apps.content.models import Media

from ...outcomes import Progress

# Writing this much media takes about as long as writing a row.
BYTES_PER_ROW = 8 * 1024


class Meter:
    """Tells how much of an account has been written."""

    def __init__(self, progress: Progress, *, rows: int, media: QuerySet[Media]) -> None:
        self._progress = progress
        self._total = rows * BYTES_PER_ROW + media.aggregate(size=Sum("size", default=0))["size"]
        self._done = 0

    def add_rows(self, count: int) -> None:
        self.add_bytes(count * BYTES_PER_ROW)

    def add_bytes(self, count: int) -> None:
        self._done += count
        self._progress("Writing the file", min(self._done / self._total, 1))
