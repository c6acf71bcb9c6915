"""What a kind of file must provide to be imported by the page and by `mnemo import`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Any, Protocol

from django.http import QueryDict

from apps.accounts.models import Learner
from apps.jobs.files import open_file

from ..models import Upload
from ..outcomes import Progress, Save

Options = dict[str, Any]
"""JSON whose shape belongs to the importer. Any importer may be given `deck` (a deck's UUID)
and `deck_name`."""

Summary = dict[str, Any]
"""JSON too: whatever a preview would take long to find in the file again."""


@dataclass(frozen=True)
class Incoming:
    owner: Learner
    file_name: str
    file: IO[bytes]
    options: Options
    summary: Summary = field(default_factory=dict)

    @classmethod
    def of(cls, upload: Upload) -> "Incoming":
        file, summary = open_file(upload.file), upload.summary or {}
        return cls(upload.owner, upload.file.name, file, upload.options, summary)

    @property
    def data(self) -> bytes:
        """All of the file, for the kinds whose limit is small."""
        self.file.seek(0)
        return self.file.read()


class Preview(Protocol):
    """A form that shows what is in the file and lets the learner change how it is read."""

    template_name: str

    def is_valid(self) -> bool: ...

    def chosen_options(self) -> Options: ...


@dataclass(frozen=True)
class Importer:
    """`summarise`, `preview` and `prepare` raise `UnusableFileError`.

    `prepare` does the slow reading. It returns the function that writes, for `import_file`.
    """

    accepts: Callable[[IO[bytes]], bool]
    max_megabytes: int
    preview: Callable[[Incoming, QueryDict | None], Preview]
    prepare: Callable[[Incoming, Progress], Save]
    summarise: Callable[[Incoming], Summary] = lambda incoming: {}
    if_too_large: str = "Split it in parts."
