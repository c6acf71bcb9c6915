from datetime import datetime, timedelta

from django import forms
from django.http import QueryDict

from apps.memory.models import Card

MAX_DELAY = timedelta(days=365)
BAD_FLAG = "A flag is a number from 0 to 7."
BAD_SWITCH = "The field “on” must be 1 or 0."
BAD_TIME = "The field “at” must be a time such as 2026-03-02T12:00:00Z."


class QueuedForm(forms.Form):
    """A request that may have waited on a device that was offline."""

    at = forms.DateTimeField(required=False)

    def __init__(self, data: QueryDict, *, now: datetime) -> None:
        super().__init__(data)
        self.now = now

    def clean_at(self) -> datetime | None:
        """None if the device's clock cannot be right, so that the request counts as made now."""
        at: datetime | None = self.cleaned_data["at"]
        return at if at and self.now - MAX_DELAY <= at <= self.now else None

    @property
    def reason(self) -> str:
        reasons = {"at": BAD_TIME, "flag": BAD_FLAG, "on": BAD_SWITCH}
        return reasons[next(iter(self.errors))]


class SwitchForm(QueuedForm):
    on = forms.TypedChoiceField(choices=[(1, "On"), (0, "Off")], coerce=lambda text: text == "1")


class FlagForm(QueuedForm):
    flag = forms.TypedChoiceField(choices=Card.Flag.choices, coerce=int)
