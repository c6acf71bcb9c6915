from django import forms
from django.contrib.auth.password_validation import validate_password

from apps.accounts.forms import PASSWORD_HELP
from apps.content.fields import TextField, text_box
from apps.material.spans import one_line

from ..limits import MAX_NAME_LENGTH
from .rosters import RosterError, names_in

MAX_ROSTER_LENGTH = 50_000


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Class code",
        max_length=30,
        widget=forms.TextInput(
            {"autofocus": True, "autocomplete": "off", "autocapitalize": "characters"}
        ),
    )


class MemberForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=MAX_NAME_LENGTH,
        help_text="As your teacher knows you.",
        widget=forms.TextInput({"dir": "auto", "autocomplete": "name"}),
    )

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class NewcomerForm(MemberForm):
    password = forms.CharField(
        label="Choose a password",
        strip=False,
        help_text=PASSWORD_HELP,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class OpenCodeForm(forms.Form):
    days = forms.TypedChoiceField(
        label="It works for",
        choices=[(1, "A day"), (7, "A week")],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
    )


class RosterForm(forms.Form):
    names = TextField(
        label="Names, one to a line", max_length=MAX_ROSTER_LENGTH, widget=text_box(rows=6)
    )

    def clean_names(self) -> list[str]:
        try:
            return names_in(self.cleaned_data["names"])
        except RosterError as error:
            raise forms.ValidationError(str(error)) from error
