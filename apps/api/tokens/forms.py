from collections.abc import Mapping
from typing import Any

from django import forms

from apps.accounts.models import Learner

from ..limits import MAX_TOKEN_NAME_LENGTH, MAX_TOKENS


class TokenForm(forms.Form):
    """Check it under the owner's lock. Names differ, so a form that is sent twice acts once."""

    name = forms.CharField(
        max_length=MAX_TOKEN_NAME_LENGTH,
        help_text="The program that will use it, such as Yomitan.",
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    read_only = forms.BooleanField(
        label="Read-only", help_text="It can see your cards, and change nothing.", required=False
    )

    def __init__(self, data: Mapping[str, Any] | None, *, owner: Learner) -> None:
        super().__init__(data)
        self.owner = owner

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if self.owner.tokens.filter(name=name).exists():
            raise forms.ValidationError(
                f"There is a token called “{name}” already; revoke it, or choose another name."
            )
        return name

    def clean(self) -> dict[str, Any]:
        if self.owner.tokens.count() >= MAX_TOKENS:
            raise forms.ValidationError(f"There is room for {MAX_TOKENS} tokens; revoke one first.")
        return self.cleaned_data
