from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from .models import MAX_DAYS_AHEAD


class ComingDateField(forms.DateField):
    """A day from the learner's today on."""

    def __init__(self, *, today: date, **options: Any) -> None:
        last = today + timedelta(days=MAX_DAYS_AHEAD)
        attributes = {"type": "date", "min": today.isoformat(), "max": last.isoformat()}
        validators = [
            MinValueValidator(today, "That day has passed."),
            MaxValueValidator(last, "Choose a day in the next two years."),
        ]
        widget = forms.DateInput(attributes, "%Y-%m-%d")
        super().__init__(widget=widget, validators=validators, **options)
