"""The package importer: its preview, and the way from the upload to the plan."""

from datetime import datetime
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils import timezone
from pydantic import BaseModel

from apps.content.queries import word_decks
from apps.leitner.operations import change_settings

from ..anki.importing.decks import Destinations
from ..anki.importing.pace import fitting_limit
from ..anki.importing.planning import plan_import
from ..anki.importing.saving import save_plan
from ..anki.reading.archive import Archive
from ..anki.reading.collection import open_collection
from ..outcomes import Progress, Report
from .base import Incoming, Options, Save


class PackageOptions(BaseModel):
    deck: UUID | None = None
    deck_name: str = ""
    daily_limit: int | None = None


def prepare_package(incoming: Incoming, progress: Progress) -> Save:
    owner, options = incoming.owner, PackageOptions.model_validate(incoming.options)
    plan = plan_import(
        owner=owner,
        data=incoming.data,
        destinations=Destinations(owner, chosen=options.deck, chosen_name=options.deck_name),
        now=timezone.now(),
        progress=progress,
    )
    if options.daily_limit:
        plan.notices.append(f"Your daily limit is now {options.daily_limit:,} reviews.")
    elif plan.fitting_limit:
        plan.notices.append(
            f"A daily limit of {plan.fitting_limit:,} reviews would fit this history. "
            "You can set it in Settings."
        )

    def save(now: datetime) -> Report:
        if options.daily_limit:
            change_settings(learner=owner, daily_limit=options.daily_limit)
        return save_plan(plan, now)

    return save


class PackageForm(forms.Form):
    template_name = "portability/_anki_package.html"

    raise_limit = forms.BooleanField(required=False, initial=True)

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data, initial={"deck": incoming.options.get("deck", "")})
        archive = Archive(incoming.data)
        with open_collection(archive) as collection:
            self.decks = collection.deck_sizes()
            self.limit = fitting_limit(incoming.owner, collection)
        self.figures = {
            "Notes": collection.note_count,
            "Cards": collection.card_count,
            "Reviews": collection.log_count,
            "Media files": len(archive.media),
        }
        self.problem = "" if collection.card_count else "This package has no cards."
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
