from functools import cached_property
from typing import Any
from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner
from apps.content.models import Deck

from ..schedulers import SCHEDULERS, Scheduler


class Policy(models.Model):
    """A scheduler with all its options. They never change: new options make a new policy."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="policies")
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, blank=True, related_name="policies")
    is_current = models.BooleanField(default=True)
    scheduler_name = models.CharField(max_length=20)
    options = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name_plural = "policies"
        constraints = [
            models.UniqueConstraint(
                fields=["deck"], condition=models.Q(is_current=True), name="one_policy_a_deck"
            )
        ]

    def __str__(self) -> str:
        return self.scheduler.label

    @cached_property
    def scheduler(self) -> Scheduler[Any]:
        return SCHEDULERS[self.scheduler_name](**self.options)


class SchedulerDefaults(models.Model):
    """Options that a learner sets once for all decks, such as the number of boxes."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="scheduler_defaults")
    scheduler_name = models.CharField(max_length=20)
    options = models.JSONField(default=dict, blank=True)
    is_for_new_decks = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "scheduler defaults"
        constraints = [
            models.UniqueConstraint(fields=["owner", "scheduler_name"], name="defaults_once")
        ]

    def __str__(self) -> str:
        return f"{self.scheduler_name} for {self.owner}"
