"""The search box, and the controls that write into it. Only the search says what is listed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django import forms

from apps.content.queries import word_decks
from apps.memory.models import Card
from apps.memory.queries import uses_fsrs, waits_in_box
from apps.search.controls import Control, read_controls, with_control
from apps.search.errors import SearchError
from apps.search.limits import MAX_SEARCH_LENGTH

from ..browsing.listing import Listing
from ..browsing.sorting import ORDERS
from .actions import TickedField

FLAGS = {"any": "Flagged", **{str(flag.value): f"{flag.label} flag" for flag in Card.Flag if flag}}
RECENT = {
    "added:1": "Added today",
    "added:7": "Added in 7 days",
    "added:30": "Added in 30 days",
    "edited:1": "Edited today",
    "edited:7": "Edited in 7 days",
    "rated:1": "Answered today",
    "rated:7": "Answered in 7 days",
    "rated:1:1": "Missed today",
    "rated:7:1": "Missed in 7 days",
}


@dataclass(frozen=True)
class Menu:
    """A control as a drop-down list."""

    name: str
    label: str
    options: dict[str, str]
    value: str


class SearchField(forms.CharField):
    def __init__(self) -> None:
        too_long = f"A search can have up to {MAX_SEARCH_LENGTH:,} characters."
        super().__init__(
            max_length=MAX_SEARCH_LENGTH, required=False, error_messages={"max_length": too_long}
        )


class ListingForm(forms.Form):
    """Reads `Listing.fields`."""

    q = SearchField()
    ticked = TickedField()


class FilterForm(forms.Form):
    q = SearchField()
    was = SearchField()
    """The search that the controls were set from, by which to tell which of them was changed."""
    sort = forms.CharField(required=False)

    def clean_sort(self) -> str:
        return self.cleaned_data["sort"] if self.cleaned_data["sort"] in ORDERS else ""

    @property
    def has_controls(self) -> bool:
        return any(name in self.data for name in ("was", *Control))

    def query(self) -> str:
        """The search, with whatever was chosen in a control. Raises `SearchError`."""
        if not self.is_valid():
            raise SearchError(next(iter(self.errors.values()))[0])
        query: str = self.cleaned_data["q"]
        if self.has_controls:
            for control, before in settings_in(self.cleaned_data["was"]).items():
                if (value := self.data.get(control, "")) != before and self._shows(control):
                    query = with_control(query, control, value)
        return query

    def _shows(self, control: str) -> bool:
        """A tick box that is off sends nothing, and a deck's page has no list of decks."""
        return control in self.data or control == Control.DUE


def settings_in(query: str) -> dict[str, str]:
    """Each control's value. A search with a mistake sets none."""
    with suppress(SearchError):
        return read_controls(query)
    return read_controls("")


def menus(listing: Listing, query: str, *, last_box: int) -> Iterator[Menu]:
    """A value that a search has is always offered. A script fetches the tags."""
    settings = settings_in(query)

    def menu(control: Control, label: str, unset: str, options: dict[str, str]) -> Menu:
        value = settings[control]
        options = {"": unset} | options
        return Menu(control, label, options | {value: options.get(value, value)}, value)

    if len(listing.decks) != 1:
        decks = word_decks(listing.owner).values_list("name", flat=True)
        names = sorted(each.name for each in listing.decks)[1:] or decks
        yield menu(Control.DECK, "Deck", "All decks", {name: name for name in names})
    yield menu(Control.TAG, "Tag", "All tags", {})
    by_wait, states = uses_fsrs(listing.owner), {"new": "New", "1+": "Learning"}
    for box in range(1, last_box + 1):
        waits = f"{waits_in_box(box, boxes=last_box)} day{'s' * (box > 1)} apart"
        states[f"{box}+" if box == last_box else str(box)] = waits if by_wait else f"Box {box}"
    states |= {state: state.title() for state in ("mastered", "buried", "suspended")}
    yield menu(Control.BOX, "State", "Any state", states | {"-suspended": "Not suspended"})
    yield menu(Control.FLAG, "Flag", "Any flag", FLAGS)
    yield menu(Control.RECENT, "Time", "Any time", RECENT)
