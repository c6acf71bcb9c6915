"""The forms of find and replace, renaming a tag and merging."""

from typing import Any

from django import forms
from django.http import QueryDict

from apps.accounts.models import Learner
from apps.content.limits import MAX_TAG_LENGTH
from apps.content.models import Item

from ..merging.sets import MAX_ITEMS_IN_A_SET
from ..queries import words_of
from ..replacing.fields import field_names
from ..replacing.models import MAX_FIND_LENGTH
from ..replacing.rules import Rule
from ..tags import SEPARATOR
from .actions import TickedField


def _line(**attributes: str) -> forms.TextInput:
    return forms.TextInput({"dir": "auto", "autocapitalize": "none", **attributes})


class ReplaceForm(forms.Form):
    """Spaces at either end count, so that a doubled one can be found."""

    find = forms.CharField(max_length=MAX_FIND_LENGTH, strip=False, widget=_line())
    replacement = forms.CharField(
        label="Replace with",
        help_text="Leave it empty to take the text out.",
        max_length=MAX_FIND_LENGTH,
        strip=False,
        required=False,
        widget=_line(),
    )
    field = forms.ChoiceField(label="In", required=False)
    match_case = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, *, owner: Learner) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        fields["field"].choices = [
            ("", "All fields"),
            *((each, each) for each in field_names(owner)),
        ]

    def clean(self) -> None:
        texts = self.cleaned_data.get("find", "") + self.cleaned_data.get("replacement", "")
        if any(character < " " and character != "\t" for character in texts):
            raise forms.ValidationError("Both texts must be on one line.")

    @property
    def rule(self) -> Rule:
        return Rule(**self.cleaned_data)


class TagNameField(forms.CharField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value.split()) > 1:
            raise forms.ValidationError("A tag has no spaces. Use _ or - between its words.")


class RenameTagForm(forms.Form):
    old = TagNameField(label="Tag", max_length=1000, widget=_line())
    new = TagNameField(
        label="New name",
        help_text="Tags beneath it follow. A name that is in use merges the two, for good.",
        max_length=MAX_TAG_LENGTH,
        widget=_line(list="tag-names", autocomplete="off", autofocus=""),
    )

    def clean_new(self) -> str:
        name: str = self.cleaned_data["new"]
        if "," in name or not all(name.split(SEPARATOR)):
            raise forms.ValidationError("A tag has no commas, and a name on both sides of “::”.")
        return name


class MergeForm(forms.Form):
    keep = forms.ModelChoiceField(
        Item.objects.none(),
        to_field_name="uuid",
        error_messages={
            "required": "Choose the card to keep.",
            "invalid_choice": "The card to keep has been merged or deleted meanwhile.",
        },
    )
    merge = TickedField()
    others: list[Item]

    def __init__(self, data: QueryDict, *, owner: Learner) -> None:
        super().__init__(data)
        self.words = words_of(owner)
        fields: dict[str, Any] = self.fields
        fields["keep"].queryset = self.words

    def clean(self) -> None:
        if self.errors:
            return
        items = self.words.filter(uuid__in=self.cleaned_data["merge"])
        self.others = list(items.exclude(pk=self.cleaned_data["keep"].pk))
        if not self.others:
            raise forms.ValidationError("Tick at least one other card to merge into it.")
        if len(self.others) >= MAX_ITEMS_IN_A_SET:
            raise forms.ValidationError(f"Up to {MAX_ITEMS_IN_A_SET} cards can be merged at once.")
