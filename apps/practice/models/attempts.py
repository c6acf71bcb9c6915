from uuid import uuid4

from django.db import models

from apps.content.models import Item
from apps.llm.models import GenerationRun
from apps.memory.models import Card
from apps.memory.models.events import SIGNAL_CHOICES

from .sessions import Exercise


class Verdict(models.TextChoices):
    """In the order in which one of them speaks for an answer that has several."""

    UNGRADED = "ungraded", "Not graded yet"
    WRONG = "wrong"
    CLOSE = "close"
    CORRECT = "correct"
    NOT_TESTED = "not_tested", "Not tested"


class Method(models.TextChoices):
    SELF = "self", "Graded by the learner"
    CHECKER = "checker", "Checked by rules"
    MODEL = "model", "Graded by a model"
    OVERTURNED = "overturned", "Corrected by the learner"


class Attempt(models.Model):
    """What was typed or tapped. It keeps the id that it came with, so it counts once."""

    class Confidence(models.TextChoices):
        SURE = "sure"
        UNSURE = "unsure"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="attempt")
    response = models.JSONField(blank=True, help_text="The cleaned data of the exercise's form.")
    answered_at = models.DateTimeField()
    received_at = models.DateTimeField()
    latency_ms = models.PositiveIntegerField()
    confidence = models.CharField(max_length=10, choices=Confidence, blank=True)
    hint_used = models.BooleanField(default=False)
    skipped = models.BooleanField(default=False)
    timed_out = models.BooleanField(default=False, help_text="Sent because its timer expired.")
    undone = models.BooleanField(default=False)

    # A summary of the standing judgements.
    verdict = models.CharField(max_length=10, choices=Verdict)
    signal = models.CharField(max_length=10, choices=SIGNAL_CHOICES)
    score = models.FloatField(null=True, blank=True, help_text="From 0 to 1.")
    feedback = models.JSONField(default=dict, blank=True, help_text="Read by the exercise's type.")

    def __str__(self) -> str:
        return f"Answer to {self.exercise}"

    @property
    def standing_judgements(self) -> "models.QuerySet[Judgement]":
        standing = self.judgements.filter(superseded=False)
        return standing.select_related("card__item").order_by("row")


class Judgement(models.Model):
    """The verdict on one card in one answer. A new verdict is a new row that supersedes it."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="judgements")
    card = models.ForeignKey(Card, models.CASCADE, related_name="judgements")
    row = models.PositiveSmallIntegerField(default=0, help_text="Its place among the answer's.")
    verdict = models.CharField(max_length=10, choices=Verdict)
    signal = models.CharField(max_length=10, choices=SIGNAL_CHOICES, blank=True)
    reason = models.TextField(blank=True)
    method = models.CharField(max_length=10, choices=Method)
    mistaken_for = models.ForeignKey(
        Item,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The other item whose answer was given.",
    )
    run = models.ForeignKey(GenerationRun, models.RESTRICT, null=True, blank=True, related_name="+")
    review_sequence = models.PositiveIntegerField(
        null=True, blank=True, help_text="The review in the card's log that it stands behind."
    )
    superseded = models.BooleanField(default=False)
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "card"],
                condition=models.Q(superseded=False),
                name="one_standing_judgement",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_verdict_display()}: {self.card}"
