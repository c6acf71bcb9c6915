from datetime import date
from typing import Any

from django import forms

from apps.search.limits import MAX_NAME_LENGTH

from ..fields import ComingDateField
from ..models import MAX_DAILY_CARDS


class ExamForm(forms.Form):
    """With a `name` among its initial values, it also names a search that is to be saved."""

    daily_limit = forms.IntegerField(
        label="Most cards a day for this exam",
        min_value=1,
        max_value=MAX_DAILY_CARDS,
        help_text="The plan asks only what it needs, even past your usual daily limits.",
    )

    def __init__(self, data: Any = None, *, today: date, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["date"] = ComingDateField(label="Date of the exam", today=today)
        if "name" in initial:
            self.fields["name"] = forms.CharField(
                max_length=MAX_NAME_LENGTH, help_text="Your search is saved under this name."
            )
        self.order_fields(["name", "date"])
