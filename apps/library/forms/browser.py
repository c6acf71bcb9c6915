from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from apps.accounts.models import Learner
from apps.content.fields import TagsField
from apps.content.limits import MAX_QUERY_LENGTH
from apps.content.models import Deck
from apps.content.queries import word_decks
from apps.memory.models import Card

from ..actions import Action

MAX_LISTED_TAGS = 500


class FilterForm(forms.Form):
    q = forms.CharField(
        label="Search",
        max_length=MAX_QUERY_LENGTH,
        required=False,
        widget=forms.SearchInput({"placeholder": "Search", "dir": "auto", "autocomplete": "off"}),
    )
    flag = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All flags"),
            ("any", "Flagged"),
            *((str(flag.value), f"{flag.label} flag") for flag in Card.Flag if flag),
        ],
    )
    tag = forms.CharField(required=False, widget=forms.Select)
    due = forms.BooleanField(label="Due now", required=False)

    def __init__(self, data: QueryDict, *, owner: Learner, boxes: int, in_deck: bool) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.fields["box"] = forms.ChoiceField(
            required=False,
            choices=[
                ("", "All boxes"),
                ("new", "New"),
                *((str(box), f"Box {box}") for box in range(1, boxes + 1)),
                ("mastered", "Mastered"),
                ("suspended", "Suspended"),
                ("buried", "Buried"),
            ],
        )
        if not in_deck:
            self.fields["deck"] = _deck_field(owner, empty_label="All decks")
        self.order_fields(["q", "deck", "box", "tag", "flag", "due"])

    def offer_tags(self, tags: list[str]) -> None:
        """A tag past the end of a very long list can still be reached from an item that has it."""
        offered = dict.fromkeys([*tags[:MAX_LISTED_TAGS], self.data.get("tag")])
        choices = [("", "All tags"), *((tag, tag) for tag in offered if tag)]
        self.fields["tag"].widget.choices = choices


class ActionForm(forms.Form):
    """What to do. `source` is the deck being browsed, if any."""

    tags = TagsField(required=False)

    def __init__(self, data: QueryDict | None, *, owner: Learner, source: Deck | None) -> None:
        super().__init__(data, auto_id="action_%s")
        actions = [choice for choice in Action.choices if source or choice[0] != Action.REMOVE]
        self.fields["action"] = forms.TypedChoiceField(
            choices=[("", "Choose an action"), *actions], coerce=Action
        )
        self.fields["target"] = _deck_field(owner, empty_label="Choose a deck", leave_out=source)
        self.fields["tags"].widget.attrs["placeholder"] = "Tags"

    def clean(self) -> None:
        action = self.cleaned_data.get("action")
        if self.errors:
            return
        if action in (Action.MOVE, Action.SHARE) and not self.cleaned_data["target"]:
            raise forms.ValidationError("Choose a deck.")
        if action in (Action.TAG, Action.UNTAG) and not self.cleaned_data["tags"]:
            raise forms.ValidationError("Type a tag.")

    @property
    def arguments(self) -> dict[str, Any]:
        """The keywords that `perform` takes from this form."""
        data = self.cleaned_data
        tags = tuple(data["tags"].split())
        return {"action": data["action"], "target": data["target"], "tags": tags}


class TickedField(forms.TypedMultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """A row that has gone since the page was drawn is passed over, not refused."""
        return True


class BulkForm(ActionForm):
    ticked = TickedField(coerce=UUID, required=False)
    everything = forms.BooleanField(required=False)

    def clean(self) -> None:
        super().clean()
        if not (self.errors or self.cleaned_data["ticked"] or self.cleaned_data["everything"]):
            raise forms.ValidationError("Tick at least one item.")


def _deck_field(
    owner: Learner, *, empty_label: str, leave_out: Deck | None = None
) -> forms.ModelChoiceField[Deck]:
    decks = word_decks(owner).exclude(pk=leave_out.pk) if leave_out else word_decks(owner)
    return forms.ModelChoiceField(
        decks, label="Deck", to_field_name="uuid", empty_label=empty_label, required=False
    )
