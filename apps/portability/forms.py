from io import BytesIO
from typing import Any

from django import forms

from apps.jobs.models.files import MAX_FILE_NAME_LENGTH

from .anki.limits import MEGABYTE
from .importers import MAX_MEGABYTES

MAX_PASTED_LENGTH = 500_000


class UploadForm(forms.Form):
    """Cleans to `file` and `file_name`, whether the list was uploaded or pasted."""

    file = forms.FileField(
        label="Choose a file",
        required=False,
        max_length=MAX_FILE_NAME_LENGTH,
        help_text="Anki, CSV, a spreadsheet, Word, Markdown, text, or a deck's or account's JSON.",
    )
    # With `max_length`, the browser would cut a long paste short without a word.
    text = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 8, "dir": "auto", "placeholder": "der Hund - dog\ndie Katze - cat"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError("Either choose a file or paste a list.")
        if len(text.replace("\r\n", "\n")) > MAX_PASTED_LENGTH:
            raise forms.ValidationError(
                f"A pasted list can have {MAX_PASTED_LENGTH:,} characters. Save this one as a file."
            )
        if file:
            return {"file": file.file, "file_name": file.name}
        return {"file": BytesIO(text.encode("utf-8-sig")), "file_name": "Pasted list"}


class PartForm(forms.Form):
    """Where a part begins, in a file of what size."""

    start = forms.IntegerField(min_value=0)
    size = forms.IntegerField(min_value=1, max_value=MAX_MEGABYTES * MEGABYTE)


class AnnouncementForm(forms.Form):
    """Of a file that the page's script is about to send in parts."""

    name = forms.CharField()
    size = forms.IntegerField(
        min_value=1,
        max_value=MAX_MEGABYTES * MEGABYTE,
        error_messages={
            "max_value": f"This file is over {MAX_MEGABYTES} MB. Export it from Anki a deck at a "
            "time or, if it is an account file, compress it with gzip."
        },
    )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name[:MAX_FILE_NAME_LENGTH]
