from typing import Any

from django import forms

from apps.material.files.values import MAX_URL_CHARACTERS, UnreadableError

from ..models import PushDevice

HOURS = range(5, 24)
"""With the time that a reminder may be late, each lies within one study day."""


class ReminderForm(forms.Form):
    hour = forms.TypedChoiceField(
        label="Remind me at", coerce=int, choices=[(hour, f"{hour:02}:00") for hour in HOURS]
    )
    by_email = forms.BooleanField(label="By e-mail, if no device of mine gets it", required=False)


class DeviceForm(forms.Form):
    endpoint = forms.URLField(max_length=MAX_URL_CHARACTERS, assume_scheme="https")
    public_key = forms.RegexField(r"\A[\w-]{87}\Z")
    secret = forms.RegexField(r"\A[\w-]{22}\Z")

    def clean(self) -> dict[str, Any]:
        from apps.material.files.fetching import check_public  # noqa: PLC0415

        from .push import encrypted  # noqa: PLC0415

        if self.errors:
            return self.cleaned_data
        try:
            encrypted({}, PushDevice(**self.cleaned_data))
            check_public(self.cleaned_data["endpoint"])
        except UnreadableError as error:
            raise forms.ValidationError(str(error)) from error
        except ValueError as error:
            raise forms.ValidationError("The browser’s keys cannot be used.") from error
        return self.cleaned_data
