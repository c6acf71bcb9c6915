"""The package importer: its preview, and the way in for an upload."""

from typing import IO

from django import forms
from django.http import QueryDict

from apps.content.queries import word_decks

from ..anki.importing.pace import fitting_limit, pace_of
from ..anki.importing.preparing import PackageOptions, prepare_archive
from ..anki.reading.archive import Archive
from ..anki.reading.collection import open_collection
from ..outcomes import Progress, Save
from .base import Incoming, Options, Summary

FIGURES = {"Notes": "notes", "Cards": "cards", "Reviews": "reviews", "Media files": "media"}


def prepare_package(incoming: Incoming, progress: Progress) -> Save:
    options = PackageOptions.model_validate(incoming.options)
    return prepare_archive(incoming.owner, Archive(incoming.file), options, progress)


def summarise_package(file: IO[bytes]) -> Summary:
    archive = Archive(file)
    with open_collection(archive) as collection:
        return {
            "decks": collection.deck_sizes(),
            "pace": pace_of(collection),
            "notes": collection.note_count,
            "cards": collection.card_count,
            "reviews": collection.log_count,
            "media": len(archive.media),
        }


class PackageForm(forms.Form):
    template_name = "portability/_anki_package.html"

    raise_limit = forms.BooleanField(required=False, initial=True)

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data, initial={"deck": incoming.options.get("deck", "")})
        summary = incoming.summary
        self.decks = summary["decks"]
        self.limit = fitting_limit(incoming.owner, summary["pace"])
        self.figures = {label: summary[key] for label, key in FIGURES.items()}
        self.problem = "" if summary["cards"] else "This package has no cards."
        self.fields["deck"] = forms.ChoiceField(
            label="Put the cards in",
            required=False,
            choices=[
                ("", "The same decks as in Anki"),
                *((str(deck.uuid), deck.name) for deck in word_decks(incoming.owner)),
            ],
        )
        self.fields["raise_limit"].label = f"Raise my daily limit to {self.limit} reviews"

    def chosen_options(self) -> Options:
        limit = self.limit if self.cleaned_data["raise_limit"] else None
        return {"deck": self.cleaned_data["deck"] or None, "daily_limit": limit}
