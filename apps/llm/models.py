from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q

from .failures import Failure


class GenerationRun(models.Model):
    """One request to the model: its outcome, its audit log and the provenance of its output."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        SUCCEEDED = "succeeded"
        FAILED = "failed"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="runs"
    )
    kind = models.CharField(max_length=60)
    prompt_version = models.PositiveSmallIntegerField(null=True, blank=True)
    provider = models.CharField(max_length=255, blank=True)
    model = models.CharField(max_length=255, blank=True)

    # JSON kept as text, so that it keeps its hash. `requests` has what was sent of it.
    input = models.TextField(blank=True)
    input_hash = models.CharField(max_length=64, blank=True)
    output = models.TextField(blank=True)
    # One entry for each HTTP call: a repair makes a second.
    requests = models.JSONField(default=list, blank=True)
    responses = models.JSONField(default=list, blank=True)

    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    cost = models.DecimalField(max_digits=18, decimal_places=8, null=True, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    failure = models.CharField(max_length=20, choices=Failure, blank=True)
    detail = models.TextField(blank=True)
    queued_at = models.DateTimeField(db_index=True)
    started_at = models.DateTimeField(null=True, blank=True, db_index=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    restored = models.BooleanField(
        default=False, help_text="It came in an account file, so it cost this instance nothing."
    )

    # Retry reuses the row that others link to, and files the failed call as a copy pointing here.
    try_number = models.PositiveIntegerField(default=1)
    retried_as = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="earlier_tries"
    )

    class Meta:
        indexes = [models.Index(fields=["owner", "started_at"], name="run_by_owner_and_start")]
        constraints = [
            models.CheckConstraint(
                condition=Q(status="failed") ^ Q(failure=""), name="failed_run_says_why"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.uuid}"

    @property
    def pending(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)

    @property
    def succeeded(self) -> bool:
        return self.status == self.Status.SUCCEEDED

    @property
    def failed(self) -> bool:
        return self.status == self.Status.FAILED

    @property
    def message(self) -> str:
        """Why it failed, in plain words."""
        return self.get_failure_display()

    @property
    def duration(self) -> timedelta | None:
        if self.started_at is None or self.finished_at is None:
            return None
        return self.finished_at - self.started_at
