from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner
from apps.content.limits import MAX_MEDIA_NAME_LENGTH
from apps.content.models import Media

from .limits import MAX_TOKEN_NAME_LENGTH


class Token(models.Model):
    """Lets a program act as a learner. The secret itself is shown once, and kept nowhere."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="tokens", db_index=False)
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, help_text="The secret's SHA-256.")
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True, blank=True, help_text="To the minute.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="token_name_once")]

    def __str__(self) -> str:
        return self.name


class FileName(models.Model):
    """What a program called a file that it stored, so that its later notes can name it so."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="file_names", db_index=False)
    name = models.CharField(max_length=MAX_MEDIA_NAME_LENGTH)
    media = models.ForeignKey(Media, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="file_name_once")]

    def __str__(self) -> str:
        return self.name
