from calendar import day_name
from datetime import date
from typing import Any

from django import forms

from ..fields import ComingDateField
from ..models import Weekday


class HolidayForm(forms.Form):
    def __init__(self, data: Any = None, *, today: date) -> None:
        super().__init__(data)
        self.fields["first_day"] = ComingDateField(label="First day away", today=today)
        self.fields["last_day"] = ComingDateField(label="Last day away", today=today)

    def clean(self) -> None:
        days = self.cleaned_data
        if not self.errors and days["last_day"] < days["first_day"]:
            self.add_error("last_day", "The last day cannot come before the first.")


class WeekdaysForm(forms.Form):
    def __init__(self, data: Any = None, *, weekdays: str) -> None:
        super().__init__(data)
        for name, letter in zip(day_name, weekdays, strict=False):
            self.fields[name.lower()] = forms.ChoiceField(choices=Weekday, initial=letter)

    @property
    def weekdays(self) -> str:
        return "".join(self.cleaned_data.values())

    def clean(self) -> None:
        if not self.errors and Weekday.FULL not in self.weekdays:
            raise forms.ValidationError("Keep at least one usual day, to take the others’ cards.")
