from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner
from apps.material.files.values import MAX_URL_CHARACTERS


class Board(models.Model):
    owner = models.OneToOneField(Learner, models.CASCADE, related_name="board")
    visited_on = models.DateField(help_text="The hourly refresh skips boards that lie unused.")

    def __str__(self) -> str:
        return f"Board of {self.owner}"


class Reminder(models.Model):
    """There is none until the learner asks for it, or says no."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.OneToOneField(Learner, models.CASCADE, related_name="reminder")
    hour = models.PositiveSmallIntegerField(default=18, help_text="On the learner's clock.")
    by_email = models.BooleanField(default=False)
    site = models.URLField(blank=True, help_text="Where its links lead.")
    considered_on = models.DateField(null=True, blank=True, help_text="The last study day.")

    def __str__(self) -> str:
        return f"Reminder at {self.hour}:00"


class PushDevice(models.Model):
    reminder = models.ForeignKey(Reminder, models.CASCADE, related_name="devices")
    endpoint = models.URLField(max_length=MAX_URL_CHARACTERS)
    public_key = models.CharField(max_length=100)
    secret = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Activity(models.Model):
    """Something to practise, and whether the learner is being told that it is due."""

    class Mode(models.TextChoices):
        SINGLETON = "singleton"
        UNIQUE = "unique", "One for each reference"

    class State(models.TextChoices):
        IDLE = "idle"
        TOASTED = "toasted"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    board = models.ForeignKey(Board, models.CASCADE, related_name="activities")
    type = models.CharField(max_length=20, help_text="The kind of session that starts it.")
    mode = models.CharField(max_length=10, choices=Mode)
    reference = models.UUIDField(null=True, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.IDLE)
    snapshot = models.JSONField(help_text="The fields of a `Snapshot`.")
    consumed = models.JSONField(
        null=True, blank=True, help_text="The snapshot at which the toast was last consumed."
    )
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "activities"
        constraints = [
            models.UniqueConstraint(
                fields=["board", "type"], condition=models.Q(reference=None), name="one_singleton"
            ),
            models.UniqueConstraint(fields=["board", "type", "reference"], name="one_a_reference"),
            models.CheckConstraint(
                condition=models.Q(mode="singleton", reference=None)
                | models.Q(mode="unique", reference__isnull=False),
                name="only_unique_has_reference",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.type} on {self.board}"
