import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

from .limits import MEGABYTE

T = TypeVar("T")


class Spool(Generic[T]):
    """Values that wait on disk, so that memory does not grow with a package's text and history."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 - `take` closes it
        self.count = 0

    def add(self, value: T) -> None:
        pickle.dump(value, self._file)
        self.count += 1

    def take(self) -> Iterator[T]:
        with self._file as file:
            file.seek(0)
            for _ in range(self.count):
                yield pickle.load(file)
