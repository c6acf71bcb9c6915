from uuid import uuid4

from django.db import models
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.jobs.models import Job, StoredFile

from .anki.models import AnkiDeck, Conflict, DeletedNote, Exchange
from .outcomes import Report

__all__ = ["AnkiDeck", "Conflict", "DeletedNote", "Exchange", "Upload"]


class Upload(models.Model):
    """A file on its way in, from the preview to the report. It goes when its file expires."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="uploads")
    file = models.OneToOneField(
        StoredFile, models.CASCADE, related_name="+", help_text="Empty once it is imported."
    )
    summary = models.JSONField(
        null=True, blank=True, help_text="For the preview. Null until the file has been checked."
    )
    options = models.JSONField(default=dict)
    job = models.ForeignKey(
        Job, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Its import."
    )
    outcome = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.file.name

    @property
    def report(self) -> Report:
        return TypeAdapter(Report).validate_python(self.outcome)
