from typing import Any

from django.db import models
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.content.models import Item

from .note_types import NoteType
from .searching import search_text_of

NOTE_TYPE = TypeAdapter(NoteType)


class StoredNoteType(models.Model):
    """The fields and card templates that notes share. Other templates make another row."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="note_types", db_index=False)
    checksum = models.BigIntegerField()
    definition = models.JSONField(help_text="A `NoteType`.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "checksum"], name="note_type_once")]

    def __str__(self) -> str:
        return str(self.definition["name"])

    @property
    def note_type(self) -> NoteType:
        return NOTE_TYPE.validate_python(self.definition)


class Note(models.Model):
    """The note that an item was made from: for editing it, updating it and taking it back."""

    item = models.OneToOneField(Item, models.CASCADE, related_name="note")
    note_type = models.ForeignKey(StoredNoteType, models.CASCADE, related_name="notes")
    fields = models.TextField(blank=True, help_text="As Anki joins them.")
    search_text = models.TextField(
        default="", editable=False, help_text="Empty if its item has been rewritten without it."
    )
    modified = models.BigIntegerField(help_text="When it last changed in Anki, in Unix seconds.")
    checksum = models.BigIntegerField(help_text="Of the note as it was last imported.")

    def __str__(self) -> str:
        return f"Note of {self.item}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_text = search_text_of(self.fields)
        super().save(*args, **kwargs)
