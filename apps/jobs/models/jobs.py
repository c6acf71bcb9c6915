from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.urls import reverse

from apps.accounts.models import Learner

MAX_TITLE_LENGTH = 300
# The worker beats every 5 seconds, so this is four missed beats.
MAX_SILENCE = timedelta(seconds=22)


def subject_name(row: models.Model) -> str:
    return f"{row._meta.label_lower}:{row.pk}"


def task_name(task: type) -> str:
    return f"{task.__module__}.{task.__qualname__}"


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> "JobQuerySet":
        return self.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])

    def stopped(self) -> "JobQuerySet":
        return self.filter(status__in=[Job.Status.FAILED, Job.Status.CANCELLED])

    def outstanding(self) -> "JobQuerySet":
        """Under way, or stopped and open to Retry."""
        return self.exclude(status=Job.Status.DONE).filter(can_retry=True)

    def of(self, *tasks: type) -> "JobQuerySet":
        return self.filter(task__in=[task_name(task) for task in tasks])

    def about(self, row: models.Model) -> "JobQuerySet":
        """The newest first."""
        return self.filter(subject=subject_name(row)).order_by("-pk")


class Job(models.Model):
    """One piece of long work for a learner, from the queue to its result."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Cause(models.TextChoices):
        FORESEEN = "foreseen", "The task gave its own reason"
        STUCK = "stuck", "It made no progress"
        INTERRUPTED = "interrupted", "Its process stopped"
        NO_ROOM = "no_room", "The server could not save"
        UNEXPECTED = "unexpected", "An unexpected error"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="jobs")
    task = models.CharField(max_length=200, help_text="The dotted path of a `Task`.")
    arguments = models.JSONField(default=dict, blank=True)
    subject = models.CharField(
        max_length=80, blank=True, db_index=True, help_text="The row that it works on."
    )
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    is_large = models.BooleanField(
        default=False, help_text="One runs at a time, which spares memory and the other worker."
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    try_number = models.PositiveIntegerField(default=1)
    process = models.CharField(max_length=300, blank=True, help_text="Where it runs or last ran.")
    step = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    progress = models.FloatField(null=True, blank=True, help_text="From 0 to 1, if it is known.")
    cause = models.CharField(max_length=12, choices=Cause, blank=True, help_text="Why it failed.")
    reason = models.TextField(blank=True, help_text="Why it failed, for the learner.")
    fault = models.TextField(blank=True, help_text="If the failure was not foreseen, its cause.")
    can_retry = models.BooleanField(default=True)
    is_dismissed = models.BooleanField(default=False, help_text="The Library no longer lists it.")
    result = models.JSONField(default=dict, blank=True)

    created_at = models.DateTimeField()
    claimed_at = models.DateTimeField(null=True, blank=True)
    changed_at = models.DateTimeField(help_text="When its status or progress last changed.")
    beat_at = models.DateTimeField(help_text="When a worker last vouched for it.")

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_large"],
                condition=Q(is_large=True, status="running"),
                name="one_large_job_at_a_time",
            ),
            models.CheckConstraint(
                condition=Q(status="failed") ^ Q(reason=""), name="failed_job_says_why"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.uuid])

    @property
    def is_unfinished(self) -> bool:
        return self.status in (self.Status.WAITING, self.Status.RUNNING)

    @property
    def has_stopped(self) -> bool:
        return self.status in (self.Status.FAILED, self.Status.CANCELLED)

    def is_silent(self, now: datetime) -> bool:
        """Running, it has lost its worker. Waiting, it has none to wait for."""
        # A beat from the future was made before the clock went back.
        return self.is_unfinished and abs(now - self.beat_at) > MAX_SILENCE
