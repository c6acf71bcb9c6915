from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict

from apps.accounts.models import Learner
from apps.content.fields import TagsField
from apps.content.models import Deck
from apps.content.queries import word_decks
from apps.memory.models import Card

from ..actions import TOOLS, Action
from ..changes import cards, decks, tags
from ..changes.base import Change

MAX_YEARS_AHEAD = 100
MAX_TICKED = 200


class ActionForm(forms.Form):
    """What to do. `source` is the deck being browsed, if any."""

    action = forms.TypedChoiceField(coerce=Action)
    target = forms.ModelChoiceField(
        Deck.objects.none(), label="Deck", to_field_name="uuid", required=False
    )
    tags = TagsField(required=False)
    flag = forms.TypedChoiceField(choices=Card.Flag, coerce=int, required=False)
    first_day = forms.DateField(label="Due on", required=False)
    last_day = forms.DateField(label="Or spread up to", required=False)
    lacks: tuple[Action, ...] = tuple(TOOLS)

    def __init__(
        self, data: QueryDict | None, *, owner: Learner, source: Deck | None, today: date
    ) -> None:
        initial = {"first_day": today, "flag": Card.Flag.RED}
        super().__init__(data, auto_id="action_%s", initial=initial)
        self.source_id, self.today = source.pk if source else None, today
        lacks = self.lacks if source else (*self.lacks, Action.REMOVE)
        actions = [choice for choice in Action.choices if choice[0] not in lacks]
        fields: dict[str, Any] = self.fields
        fields["action"].choices = [("", "Choose an action"), *actions]
        self.decks = fields["target"].queryset = word_decks(owner)
        fields["tags"].widget.attrs["placeholder"] = "Tags"
        for name in ("first_day", "last_day"):
            fields[name].widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")

    @property
    def targets(self) -> dict[str, str]:
        return {str(uuid): name for uuid, name in self.decks.values_list("uuid", "name")}

    def clean(self) -> None:
        action = self.cleaned_data.get("action")
        if self.errors:
            return
        if action in (Action.MOVE, Action.SHARE) and not self.cleaned_data["target"]:
            raise forms.ValidationError("Choose a deck.")
        if action in (Action.TAG, Action.UNTAG) and not self.cleaned_data["tags"]:
            raise forms.ValidationError("Type a tag.")
        if action == Action.DUE:
            self._check_days(self.cleaned_data["first_day"], self.cleaned_data["last_day"])

    def _check_days(self, first: date | None, last: date | None) -> None:
        if first is None or first < self.today:
            raise forms.ValidationError("Choose today or a later day.")
        if last and last < first:
            raise forms.ValidationError("The last day comes before the first.")
        if (last or first) - self.today > timedelta(days=MAX_YEARS_AHEAD * 365.25):
            raise forms.ValidationError(f"A due date can be up to {MAX_YEARS_AHEAD} years away.")

    @property
    def change(self) -> Change:
        data = self.cleaned_data
        match data["action"]:
            case Action.MOVE:
                return decks.Move(data["target"].pk, self.source_id)
            case Action.SHARE:
                return decks.Share(data["target"].pk)
            case Action.REMOVE:
                return decks.Remove(self.source_id)
            case Action.TAG:
                return tags.AddTags(data["tags"])
            case Action.UNTAG:
                return tags.RemoveTags(data["tags"])
            case Action.FLAG:
                return cards.SetFlag(data["flag"] or Card.Flag.NONE.value)
            case Action.DUE:
                first, last = data["first_day"], data["last_day"] or data["first_day"]
                return cards.SetDue(first.toordinal(), last.toordinal())
        return {
            Action.SUSPEND: cards.Suspend(),
            Action.RESUME: cards.Resume(),
            Action.REVIVE: cards.Revive(),
            Action.RESET: cards.Reset(),
            Action.DELETE: decks.Remove(),
        }[data["action"]]


class TickedField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(coerce=UUID, required=False)

    def validate(self, value: list[str]) -> None:
        """A row that has gone since the page was drawn is passed over, not refused."""
        if len(value) > MAX_TICKED:
            raise forms.ValidationError(f"Up to {MAX_TICKED} cards can be ticked.")


class BulkForm(ActionForm):
    ticked = TickedField()
    everything = forms.BooleanField(required=False)
    lacks = ()

    def clean(self) -> None:
        super().clean()
        if not (self.errors or self.cleaned_data["ticked"] or self.cleaned_data["everything"]):
            raise forms.ValidationError("Tick at least one card.")

    @property
    def selection(self) -> tuple[UUID, ...] | None:
        """None for all that matches."""
        return None if self.cleaned_data["everything"] else tuple(self.cleaned_data["ticked"])
