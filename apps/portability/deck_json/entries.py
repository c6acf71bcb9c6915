"""Checked entries wait on disk, so that memory does not grow with the file."""

import pickle
import weakref
from array import array
from collections.abc import Iterator
from io import SEEK_END
from tempfile import SpooledTemporaryFile

from .schema import Entry

BYTES_IN_MEMORY = 1024 * 1024


class Entries:
    """They can be gone through any number of times."""

    def __init__(self, whole: "Entries | None" = None) -> None:
        """The parts of a `whole` share its file, since a deck may have thousands."""
        self._whole, self._starts = whole, array("q")
        self._spool: SpooledTemporaryFile[bytes]
        if whole is None:
            self._spool = SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115 - closed with this
            weakref.finalize(self, self._spool.close)
        else:
            self._spool = whole._spool

    def append(self, entry: Entry) -> None:
        self._starts.append(self._spool.seek(0, SEEK_END))
        pickle.dump(entry, self._spool)

    def take(self, index: int) -> None:
        """Adds that entry of the whole to this part."""
        assert self._whole
        self._starts.append(self._whole._starts[index])

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[Entry]:
        for start in self._starts:
            self._spool.seek(start)
            yield pickle.load(self._spool)
