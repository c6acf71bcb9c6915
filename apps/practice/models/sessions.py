from typing import Self
from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card


class Session(models.Model):
    """One sitting of any way of practising."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="sessions")
    kind = models.CharField(max_length=20, help_text="Names its planner.")
    deck = models.ForeignKey(Deck, models.SET_NULL, null=True, blank=True, related_name="sessions")
    reference = models.UUIDField(
        null=True, blank=True, help_text="What it practises, where its kind has several."
    )
    options = models.JSONField(default=dict, blank=True, help_text="Read by its planner.")
    budget_count = models.PositiveIntegerField(null=True, blank=True)
    budget_seconds = models.PositiveIntegerField(
        null=True, blank=True, help_text="Only time spent answering counts."
    )
    expected = models.PositiveIntegerField(default=0, help_text="Where its progress bar ends.")
    moves_cards = models.BooleanField(default=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} on {self.started_at:%Y-%m-%d}"

    def get_absolute_url(self) -> str:
        return reverse("practice:session", args=[self.uuid])


class ExerciseQuerySet(models.QuerySet["Exercise"]):
    def open(self) -> Self:
        """What a session is waiting to have answered."""
        return self.filter(attempt=None, withdrawn=False)


class Exercise(models.Model):
    """A question, frozen as it was shown."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    session = models.ForeignKey(Session, models.CASCADE, related_name="exercises")
    position = models.PositiveIntegerField()
    type = models.CharField(max_length=40)
    card = models.ForeignKey(
        Card,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="exercises",
        help_text="The card it is chiefly about, until that is emptied from the bin.",
    )
    content = models.JSONField(help_text="Read by its type.")
    shown_at = models.DateTimeField()

    withdrawn = models.BooleanField(
        default=False, help_text="The session has moved on. An answer that still comes counts."
    )

    objects = ExerciseQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "position"],
                condition=models.Q(withdrawn=False),
                name="position_once_a_session",
            )
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.position} of {self.session}"

    @property
    def asked_id(self) -> int:
        """The id of its card, for taking an answer, which needs the card to exist."""
        if self.card_id is None:
            raise Card.DoesNotExist
        return self.card_id

    @property
    def asked(self) -> Card:
        if self.card is None:
            raise Card.DoesNotExist
        return self.card
