from django.db import models

from apps.accounts.models import Learner
from apps.jobs.models import StoredFile

from ..limits import MAX_MEDIA_NAME_LENGTH
from .items import Item

# Most sounds are smaller, and so cost one row. A larger file is stored in pieces.
MAX_INLINE_BYTES = 64 * 1024


class MediaManager(models.Manager["Media"]):
    """Leaves a row's file, its `data`, in the database until it is asked for."""

    def get_queryset(self) -> models.QuerySet["Media"]:
        return super().get_queryset().defer("data")


class Media(models.Model):
    """A picture, sound or film. It is kept for as long as an item has it attached."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="media", db_index=False)
    digest = models.UUIDField(
        help_text="A hash of the data. Cards' HTML names the file by it, in any account."
    )
    content_type = models.CharField(max_length=40)
    size = models.PositiveIntegerField()
    data = models.BinaryField()
    file = models.ForeignKey(
        StoredFile,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Holds a large file, whose `data` is then empty.",
    )

    kept_until = models.DateTimeField(
        null=True, blank=True, help_text="An upload waits until then for an item to attach it."
    )

    objects = MediaManager()

    class Meta:
        verbose_name_plural = "media"
        constraints = [models.UniqueConstraint(fields=["owner", "digest"], name="media_once")]
        indexes = [
            models.Index(
                fields=["kept_until"],
                condition=models.Q(kept_until__isnull=False),
                name="media_waiting",
            )
        ]

    def __str__(self) -> str:
        return str(self.digest)


class Attachment(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="attachments", db_index=False)
    media = models.ForeignKey(Media, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=MAX_MEDIA_NAME_LENGTH, help_text="The file's own name.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "name"], name="attached_once")]

    def __str__(self) -> str:
        return self.name
