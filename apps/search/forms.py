from django import forms

from .limits import MAX_NAME_LENGTH, MAX_SEARCH_LENGTH


class SavedSearchForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off", "autofocus": True}),
    )
    query = forms.CharField(
        label="Search",
        max_length=MAX_SEARCH_LENGTH,
        help_text="It is run afresh each time, so it also finds what you add later.",
        widget=forms.TextInput(
            {"dir": "auto", "autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )
