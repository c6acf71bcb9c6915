"""The package importer: its preview, and the way in for an upload."""

from dataclasses import asdict

from django import forms
from django.http import QueryDict
from django.utils import timezone
from pydantic import TypeAdapter

from apps.content.queries import word_decks

from ..anki.importing.changes import Changes
from ..anki.importing.options import PackageOptions
from ..anki.importing.pace import fitting_limit, pace_of
from ..anki.importing.preparing import prepare_archive
from ..anki.importing.preview import preview_plan
from ..anki.importing.settings import settings_kept
from ..anki.reading.archive import Archive
from ..anki.reading.collection import open_collection
from ..outcomes import Progress, Save
from .base import Incoming, Options, Summary

FIGURES = {"Notes": "notes", "Cards": "cards", "Reviews": "reviews", "Media files": "media"}


def prepare_package(incoming: Incoming, progress: Progress) -> Save:
    options = PackageOptions.model_validate(incoming.options)
    return prepare_archive(incoming.owner, Archive(incoming.file), options, progress)


def summarise_package(incoming: Incoming) -> Summary:
    archive = Archive(incoming.file)
    with open_collection(archive) as collection:
        plan = preview_plan(incoming.owner, archive, collection, timezone.now())
        settings, words = settings_kept(plan, plan.destinations.in_package())
        return {
            "changes": asdict(plan.changes),
            "settings": words,
            "limit": settings.daily_limit,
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
    without_settings = forms.BooleanField(label="Use Mnemo’s settings instead", required=False)
    with_deleted = forms.BooleanField(
        label="Bring back the notes that I deleted here",
        help_text="They arrive as Anki has them. To get one back as it was here, use the bin.",
        required=False,
    )

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data, initial={"deck": incoming.options.get("deck", "")})
        summary = incoming.summary
        self.decks = summary["decks"]
        self.changes = TypeAdapter(Changes).validate_python(summary.get("changes", {}))
        self.lines, self.settings = list(self.changes.lines()), summary.get("settings", "")
        limit = fitting_limit(incoming.owner, summary["pace"])
        self.limit = limit if limit and limit > summary.get("limit", 0) else None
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
        switches = {name: self.cleaned_data[name] for name in ("without_settings", "with_deleted")}
        return {"deck": self.cleaned_data["deck"] or None, "daily_limit": limit, **switches}
