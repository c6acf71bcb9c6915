from typing import Any

from django import forms

from apps.accounts.languages import NAMES
from apps.lexicon.limits import MAX_UPLOAD_MEGABYTES, MEGABYTE
from apps.lexicon.models import PackSettings
from apps.lexicon.records import Languages

PACK_LANGUAGES = [(code, name) for code, name in NAMES.items() if "-" not in code]


class UnlockForm(forms.Form):
    password = forms.CharField(
        label="Admin password", widget=forms.PasswordInput(attrs={"autocomplete": "off"})
    )


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=254)


class PackSettingsForm(forms.ModelForm[PackSettings]):
    class Meta:
        model = PackSettings
        fields = ["max_megabytes", "allows_downloads"]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(each) for each in data or [None]]


class PackFilesForm(forms.Form):
    language = forms.ChoiceField(choices=[("", "Choose a language"), *PACK_LANGUAGES])
    into = forms.ChoiceField(label="Meanings in", choices=PACK_LANGUAGES, initial="en")
    uploads = FilesField(
        label="Files",
        help_text="Tatoeba, manythings.org, StarDict, WikDict, Yomitan or kaikki.org files, "
        f"up to {MAX_UPLOAD_MEGABYTES} MB together. They are added to what the pack has.",
    )

    def clean_uploads(self) -> list[Any]:
        files: list[Any] = self.cleaned_data["uploads"]
        if sum(file.size for file in files) > MAX_UPLOAD_MEGABYTES * MEGABYTE:
            raise forms.ValidationError(
                f"These files are larger than {MAX_UPLOAD_MEGABYTES} MB. Use “mnemo addpack”."
            )
        if len({file.name for file in files}) < len(files):
            raise forms.ValidationError("Two of these files have the same name.")
        return files

    def clean(self) -> None:
        if not self.errors and self.languages.language == self.languages.into:
            self.add_error("into", "Choose another language for the meanings.")

    @property
    def languages(self) -> Languages:
        return Languages(self.cleaned_data["language"], self.cleaned_data["into"])
