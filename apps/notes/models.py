from django.db import models
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.content.models import Item

from .note_types import NoteType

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
    modified = models.BigIntegerField(help_text="When it last changed in Anki, in Unix seconds.")
    checksum = models.BigIntegerField(help_text="Of the note as it was last imported.")

    def __str__(self) -> str:
        return f"Note of {self.item}"
