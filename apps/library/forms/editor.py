"""The editor's form, for a new item and for one that is changed."""

import json
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.urls import reverse

from apps.content.fields import AnswersField, TagsField, TextField, text_box
from apps.content.limits import MAX_TEXT_LENGTH
from apps.content.markup import media_address
from apps.content.models import Deck, Item
from apps.notes.editing import Edit, plan_addition, plan_edit
from apps.notes.limits import MAX_SIDE_LENGTH, MAX_WRITTEN_LENGTH
from apps.notes.masks import check_masks, from_masks, last_mask_number, mask_fields
from apps.notes.media import attached_files
from apps.notes.note_types import checksum
from apps.notes.operations import apply
from apps.notes.rendering.errors import RenderError
from apps.notes.rendering.formatting import as_html, plain_text
from apps.notes.sources import Source, from_sides, source_of
from apps.notes.uploads.files import MAX_MEGABYTES

from ..queries import twin_of

SIDES = {"front": "Front", "back": "Back", "notes": "Extra"}
FOLDED = ("reading", "accepted", "accepted_fronts", "choices", "notes")


class NoteField(TextField):
    """HTML. Sent back as it was shown, it gives the stored text, whatever a browser did to it."""

    def __init__(self, *, label: str, initial: str, language: str, is_side: bool):
        widget = text_box()
        widget.attrs |= {"lang": language, "autocapitalize": "none", "data-rich": True}
        super().__init__(label=label, initial=initial, required=False, widget=widget)
        self.is_side = is_side

    def clean(self, value: Any) -> str:
        html: str = super().clean(value)
        if html == self.to_python(self.initial):
            return str(self.initial)
        MaxLengthValidator(MAX_WRITTEN_LENGTH if self.is_side else MAX_SIDE_LENGTH)(html)
        if self.is_side and len(html) > MAX_TEXT_LENGTH:
            MaxLengthValidator(MAX_TEXT_LENGTH)(plain_text(html))
        return html


class EditorForm(forms.ModelForm[Item]):
    """A front, a back and an extra, or else the fields of the note that the item came from.

    The three are HTML if `format` says so. Cards that wait on a device may have them as text.
    """

    edit: Edit
    """What saving would do, once the form is valid."""
    max_file_megabytes = MAX_MEGABYTES

    accepted = AnswersField(
        label="Other right backs",
        help_text="One to a line. They count when you type the back.",
        required=False,
    )
    accepted_fronts = AnswersField(
        label="Also right when asked back to front",
        help_text="One to a line. They count when you type the front.",
        required=False,
    )
    choices = AnswersField(
        label="Wrong backs for multiple choice",
        help_text="One to a line. With none, other cards’ backs are offered.",
        required=False,
    )
    tags = TagsField(required=False)

    class Meta:
        model = Item
        fields = ["reading", "tags", "accepted", "accepted_fronts", "choices"]
        widgets = {"reading": forms.TextInput({"dir": "auto"})}

    def __init__(
        self,
        data: QueryDict | None,
        *,
        deck: Deck | None = None,
        is_preview: bool = False,
        **options: Any,
    ) -> None:
        """Give it the `deck` to add to, or the `instance` to change. A preview needs no back."""
        super().__init__(data, **options)
        self.deck, self.is_preview, item = deck, is_preview, self.instance
        if deck:
            item.front_language, item.back_language = deck.front_language, deck.back_language
        self.old = source_of(item)
        self.fields["tags"].widget.attrs["placeholder"] = "Separated by spaces or commas"
        if self.old.sides is None:
            self._add_own_fields()
        else:
            self._add_sides(self.old.sides)
            if data is not None and data.get("format") != "html":
                texts = {name: TextField().to_python(data.get(name)) for name in SIDES}
                self.data = data.dict() | {name: as_html(text) for name, text in texts.items()}
        self._add_masks()

    def _add_masks(self) -> None:
        """A new item can be a picture with masks. A saved one keeps its kind."""
        names = [] if self.instance.pk else ["masks", "picture"]
        for name in names:
            self.fields[name] = NoteField(
                label=name.title(), initial="", language="", is_side=False
            )
        self.last_mask_number = 0
        if places := mask_fields(self.old.note_type):
            names = [self.names[place] for place in places]
            self.last_mask_number = last_mask_number(self.instance)
        for name, holds in zip(names, ("masks", "picture"), strict=False):
            self.fields[name].widget = forms.HiddenInput({"data-holds": holds})

    def _add_sides(self, texts: tuple[str, ...]) -> None:
        languages = (self.instance.front_language, self.instance.back_language, "")
        self.names = list(SIDES)
        for name, text, language in zip(SIDES, texts, languages, strict=True):
            self.fields[name] = NoteField(
                label=SIDES[name], initial=text, language=language, is_side=True
            )

    def _add_own_fields(self) -> None:
        labels = self.old.note_type.fields
        self.names = [f"field_{index}" for index in range(len(labels))]
        for name, label, text in zip(self.names, labels, self.old.texts, strict=True):
            self.fields[name] = NoteField(label=label, initial=text, language="", is_side=False)
        self.fields["notes"] = TextField(
            label="Your notes",
            initial=self.instance.notes,
            required=False,
            max_length=MAX_TEXT_LENGTH,
            widget=text_box(rows=2),
        )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        for name in self.Meta.fields:
            setattr(self.instance, name, self.cleaned_data[name])
        try:
            source = self._source()
            check_masks(source, old=self.old)
            if not self.errors:
                self._plan(source)
        except RenderError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data

    def _source(self) -> Source:
        texts = tuple(self.cleaned_data[name] for name in self.names)
        if self.old.sides is None:
            self.instance.notes = self.cleaned_data["notes"]
            return Source(self.old.note_type, texts)
        if picture := self.cleaned_data.get("picture"):
            return from_masks(self.cleaned_data["masks"], picture, *texts)
        source = from_sides(*texts)
        needed = ["front"] if source.note_type.is_cloze or self.is_preview else ["front", "back"]
        for name in needed:
            if not self.cleaned_data[name].replace("&nbsp;", "").replace("<br>", "").strip():
                self.add_error(name, self.fields[name].error_messages["required"])
        return source

    def _plan(self, source: Source) -> None:
        item = self.instance
        if self.deck:
            self.edit = plan_addition(item=item, deck=self.deck, source=source)
        else:
            self.edit = plan_edit(item=item, old=self.old, source=source)
        apply(self.edit)
        is_reworded = item.pk and item.as_draft().fingerprint != item.fingerprint
        if is_reworded and twin_of(item):
            self.add_error(None, f"You already have “{item}” with this back.")

    @property
    def sides(self) -> list[forms.BoundField]:
        """The fields that are always in view."""
        return [self[name] for name in self.names if not (name in FOLDED or self[name].is_hidden)]

    @property
    def has_extras(self) -> bool:
        return any(self[name].value() for name in FOLDED)

    @property
    def extras_have_errors(self) -> bool:
        return not self.errors.keys().isdisjoint(FOLDED)

    @property
    def version(self) -> str:
        """Changes when the item does, so that an older draft is not put in its place."""
        return str(checksum([field.initial for field in self]))

    @property
    def preview_url(self) -> str:
        if self.deck:
            return reverse("library:preview_new", args=[self.deck.uuid])
        return reverse("library:preview_edit", args=[self.instance.uuid])

    @property
    def file_addresses(self) -> str:
        """The address of each of the item's files by name, as JSON."""
        pk = self.instance.pk
        files = attached_files([pk]).get(pk, {}) if pk and self.instance.faces else {}
        return json.dumps({name: media_address(file.digest) for name, file in files.items()})
