"""An account file on the Import page."""

from typing import IO

from django import forms
from django.http import QueryDict

from ..account.restoring.preparing import prepare_restore
from ..account.restoring.reading import HEAD_BYTES, AccountFile, Heading, is_account_file
from ..account.restoring.saving import require_empty
from ..outcomes import Progress, Save, UnusableFileError
from .base import Incoming, Options, Summary

FIGURES = {
    "Decks and lessons": "content.deck",
    "Cards": "memory.card",
    "Steps of history": "memory.reviewevent",
    "Languages": "tracks.track",
    "Media files": "content.media",
}


class AccountForm(forms.Form):
    template_name = "portability/_account.html"

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data)
        self.heading = Heading.model_validate(incoming.summary)
        self.figures = {label: self.heading.counts.get(name, 0) for label, name in FIGURES.items()}
        try:
            require_empty(incoming.owner)
        except UnusableFileError as error:
            self.problem = str(error)

    def chosen_options(self) -> Options:
        return {}


def holds_account(file: IO[bytes]) -> bool:
    return is_account_file(file.read(HEAD_BYTES))


def summarise_account(incoming: Incoming) -> Summary:
    return AccountFile(incoming.file).heading.model_dump(mode="json")


def prepare_upload(incoming: Incoming, progress: Progress) -> Save:
    return prepare_restore(incoming.owner, incoming.file, progress)
