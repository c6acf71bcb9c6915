from pathlib import PurePath
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from apps.content.fields import TextField, text_box
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.lessons.models import Draft, Form
from apps.llm.endpoint import model_is_configured
from apps.llm.jobs import MAX_AUDIO_BYTES
from apps.material.files.values import (
    HEAD_BYTES,
    LESSON,
    MAX_URL_CHARACTERS,
    Limits,
    UnreadableError,
    check_file_size,
    media_type_of,
)

from ..limits import MAX_FILE_NAME_LENGTH, MAX_TOPIC_LENGTH

Kind = Draft.Kind

AUDIO_TYPES = [".flac", ".m4a", ".mp3", ".mp4", ".mpeg", ".mpga", ".oga", ".ogg", ".wav", ".webm"]
MISSING = {
    Kind.TEXT: "Paste some text.",
    Kind.URL: "Give the page’s address.",
    Kind.FILE: "Choose a file.",
    Kind.VOICE: "Record a memo or choose a recording.",
    Kind.TOPIC: "Name a topic.",
}


class LongTextField(TextField):
    """With `max_length`, the browser would cut a long paste short without a word."""

    widget = text_box(rows=14)

    def __init__(self, *, limits: Limits = LESSON, **options: Any) -> None:
        super().__init__(**options)
        self.limits = limits

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            self.limits.check_text(value)
        except UnreadableError as error:
            raise forms.ValidationError(str(error)) from error


def _check_recording(file: "UploadedFile[bytes]") -> None:
    if (file.size or 0) > MAX_AUDIO_BYTES:
        raise forms.ValidationError(f"This file is larger than {MAX_AUDIO_BYTES // 1_000_000} MB.")
    if PurePath(str(file)).suffix.lower() not in AUDIO_TYPES:
        raise forms.ValidationError(f"Use one of these: {', '.join(AUDIO_TYPES)}.")


def _check_document(file: "UploadedFile[bytes]") -> None:
    head = file.read(HEAD_BYTES)
    file.seek(0)
    try:
        check_file_size(file.size or 0, head, media_type_of(str(file)))
    except UnreadableError as error:
        raise forms.ValidationError(str(error)) from error


def address_field(label: str, help_text: str = "") -> forms.URLField:
    return forms.URLField(
        label=label,
        required=False,
        max_length=MAX_URL_CHARACTERS,
        assume_scheme="https",
        help_text=help_text,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )


def document_field(label: str) -> forms.FileField:
    return forms.FileField(
        label=label,
        required=False,
        max_length=MAX_FILE_NAME_LENGTH,
        validators=[_check_document],
        help_text="PDF, EPUB, Word, text, Markdown, HTML, or subtitles as SRT or VTT.",
    )


class MaterialForm(forms.Form):
    """Each kind of material has the field of its name. Only the chosen kind's counts."""

    name = forms.CharField(
        required=False,
        max_length=MAX_DECK_NAME_LENGTH,
        help_text="Leave it empty to use the title.",
        widget=forms.TextInput({"dir": "auto"}),
    )
    kind = forms.ChoiceField(
        label="Material", choices=Kind, initial=Kind.TEXT, widget=forms.RadioSelect
    )
    text = LongTextField(
        required=False,
        strip=False,
        help_text="A poem, an article, your notes, or a list such as “term - definition”.",
    )
    url = address_field("Address", "A public article or PDF.")
    file = document_field("Choose a file")
    voice = forms.FileField(
        label="Choose a recording",
        required=False,
        max_length=MAX_FILE_NAME_LENGTH,
        validators=[_check_recording],
        help_text="It is sent to the AI model to be transcribed, and is not kept.",
        widget=forms.FileInput({"accept": ",".join(["audio/*", *AUDIO_TYPES])}),
    )
    topic = forms.CharField(
        required=False,
        max_length=MAX_TOPIC_LENGTH,
        help_text="The AI model writes from memory, so there is no source to check it against.",
        widget=forms.TextInput({"dir": "auto", "placeholder": "How vaccines work"}),
    )

    def clean(self) -> dict[str, Any]:
        """Cleans to arguments of `start_draft`."""
        kind = self.cleaned_data.get("kind")
        for unused in set(Kind.values) - {kind}:
            self.errors.pop(unused, None)
        if self.errors or not kind:
            return self.cleaned_data
        if kind in (Kind.VOICE, Kind.TOPIC) and not model_is_configured():
            raise forms.ValidationError("That needs an AI model, and this Mnemo has none.")
        given = self.cleaned_data[kind]
        if not given or not str(given).strip():
            raise forms.ValidationError({kind: MISSING[kind]})
        material = {"name": self.cleaned_data["name"], "kind": kind}
        if isinstance(given, UploadedFile):
            return material | {"file_name": given.name, "upload": given}
        return material | {"given": given}


class TextForm(forms.Form):
    text = LongTextField(strip=False, widget=text_box(rows=20))


class ReadingForm(forms.Form):
    """How the tidbits are to be found."""

    form = forms.ChoiceField(label="Treat it as", choices=Form, widget=forms.RadioSelect)
    use_model = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, *, draft: Draft, form: str) -> None:
        has_model = model_is_configured()
        wants_model = draft.use_model or not draft.tuning
        super().__init__(data, initial={"form": form, "use_model": has_model and wants_model})
        self.fields["form"].disabled = draft.kind == Kind.TOPIC
        self.fields["use_model"].disabled = draft.kind == Kind.TOPIC or not has_model
        self.fields["use_model"].label = (
            "Have the AI model note what each line means"
            if form == Form.POEM
            else "Have the AI model write the cards"
        )
