from typing import Any

from django import forms

from apps.accounts.languages import NAMES
from apps.content.fields import text_box
from apps.lessons.creation.forms.material import LongTextField, address_field, document_field
from apps.material.files.values import BOOK

from .limits import MAX_MEANING_LENGTH, MAX_PHRASE_WORDS, MAX_TITLE_LENGTH
from .models import Page
from .passages import Passage

SOURCES = ("file", "url", "text")


class BookForm(forms.Form):
    """It cleans to arguments of `start_adding`."""

    file = document_field("A file")
    url = address_field("Or an address")
    text = LongTextField(label="Or paste it", limits=BOOK, required=False, widget=text_box(rows=5))
    title = forms.CharField(
        label="Title (optional)",
        required=False,
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )
    language = forms.ChoiceField(
        required=False,
        choices=[("", "Tell from the text"), *(p for p in NAMES.items() if "-" not in p[0])],
    )

    def clean(self) -> None:
        if not self.errors and sum(bool(self.cleaned_data[name]) for name in SOURCES) != 1:
            raise forms.ValidationError("Give a file, an address or some text: just one of them.")


class PassageForm(forms.Form):
    """Words by their numbers on the page."""

    def __init__(self, data: Any, *, page: Page) -> None:
        super().__init__(data)
        self.page = page
        for name in ("first", "last"):
            self.fields[name] = forms.IntegerField(
                min_value=0, max_value=len(page.layout.words) - 1
            )

    def clean(self) -> None:
        if not self.errors and not 0 <= self.passage.last - self.passage.first < MAX_PHRASE_WORDS:
            raise forms.ValidationError(f"Select up to {MAX_PHRASE_WORDS} words.")

    @property
    def passage(self) -> Passage:
        return Passage(self.page, self.cleaned_data["first"], self.cleaned_data["last"])


class MeaningForm(forms.Form):
    """A `sense` is a dictionary word's lemma and a meaning, with a tab between them."""

    sense = forms.CharField(required=False, strip=False, max_length=2 * MAX_MEANING_LENGTH)
    meaning = forms.CharField(required=False, max_length=MAX_MEANING_LENGTH)

    def clean(self) -> dict[str, Any]:
        """What was typed comes before what is ticked."""
        lemma, _, ticked = self.cleaned_data.get("sense", "").partition("\t")
        meaning = self.cleaned_data.get("meaning") or ticked.strip()
        if not (meaning or self.errors):
            raise forms.ValidationError("Type what it means.")
        return {"lemma": lemma, "meaning": meaning}
