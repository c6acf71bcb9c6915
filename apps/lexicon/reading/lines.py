from collections.abc import Iterator
from pathlib import Path

import chardet

from ..limits import MAX_LINE_LENGTH, MEGABYTE, PackError
from .unpacking import head_of

# Windows-1252 would be chosen for plain ASCII too, which is likelier to go on as UTF-8.
AS_READ = {"ascii": "utf-8"}


def lines_of(path: Path) -> Iterator[str]:
    """Those that are not blank."""
    encoding = chardet.detect(head_of(path, MEGABYTE), prefer_superset=False)["encoding"]
    if encoding is None:
        raise PackError(f"{path.name} is neither a dictionary nor a list of sentences.")
    try:
        with path.open(encoding=AS_READ.get(encoding, encoding)) as file:
            while line := file.readline(MAX_LINE_LENGTH + 1):
                if len(line) > MAX_LINE_LENGTH:
                    raise PackError(f"{path.name} has a line of over {MAX_LINE_LENGTH:,} letters.")
                if line.strip():
                    yield line.rstrip("\n")
    except UnicodeError as error:
        raise PackError(f"The text in {path.name} is damaged; save it again as UTF-8.") from error
