"""Deck JSON for the Import page and `mnemo import`."""

from datetime import datetime
from io import SEEK_END
from uuid import UUID

from django import forms
from django.http import QueryDict
from pydantic import BaseModel

from apps.accounts.long_transactions import Steps
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck
from apps.content.pickers import DeckSelect, deck_choices
from apps.content.queries import word_decks

from ..hiding.rows import HiddenRows
from ..importers.base import Incoming, Options, Summary
from ..outcomes import DeckDeletedError, Progress, Report, Save, share_of
from .ahead import WrittenAhead
from .reading import read_deck
from .saving import deck_for, stored_deck_for, tree_steps
from .subdecks import split

ENTRIES_SHOWN = 8


class Destination(BaseModel):
    deck: UUID | None = None
    deck_name: str = ""


def summarise_deck(incoming: Incoming) -> Summary:
    deck = read_deck(incoming.file, limit=ENTRIES_SHOWN)
    return {
        "heading": deck.heading.model_dump(include={"name", "main_language", "target_language"}),
        "entries": [entry.model_dump(include={"source", "target"}) for entry in deck.entries],
    }


class DeckJsonForm(forms.Form):
    template_name = "portability/_deck_json.html"

    deck = forms.ChoiceField()
    deck_name = forms.CharField(
        label="Another name",
        max_length=MAX_DECK_NAME_LENGTH,
        required=False,
        help_text="Leave it empty to keep the name in the file.",
        widget=forms.TextInput({"dir": "auto"}),
    )

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data, initial=incoming.options)
        self.file = incoming.summary or summarise_deck(incoming)
        choices = [("", "The deck in the file"), *deck_choices(incoming.owner.pk, archived=True)]
        self.fields["deck"] = forms.ChoiceField(
            label="Add to", required=False, choices=choices, widget=DeckSelect
        )

    def chosen_options(self) -> Options:
        return {name: value for name, value in self.cleaned_data.items() if value}


def prepare_deck(incoming: Incoming, progress: Progress) -> Save:
    owner, to = incoming.owner, Destination.model_validate(incoming.options)
    progress("Reading the file", 0)
    source, size = incoming.file, incoming.file.seek(0, SEEK_END)
    file = read_deck(
        source, progress=lambda: progress("Reading the file", 0.2 * source.tell() / size)
    )

    def stored_deck() -> Deck | None:
        if to.deck is None:
            return stored_deck_for(owner=owner, heading=file.heading, name=to.deck_name)
        if chosen := word_decks(owner).filter(uuid=to.deck).first():
            return chosen
        raise DeckDeletedError

    def steps(ahead: WrittenAhead, expected: Deck | None, now: datetime) -> Steps[Report]:
        deck = stored_deck()
        if expected and deck != expected:
            raise DeckDeletedError
        deck = deck or deck_for(owner=owner, heading=file.heading, name=to.deck_name, now=now)
        ahead.hand_policies_to(deck)
        return (yield from tree_steps(deck, file, now, ahead))

    def save(hidden: HiddenRows, now: datetime) -> Steps[Report]:
        expected = stored_deck()
        ahead = WrittenAhead(hidden, split(file)[0], expected, now)
        ahead.write(share_of(progress, 0.2, 0.7))
        return steps(ahead, expected, now)

    return save
