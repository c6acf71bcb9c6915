from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck
from apps.practice.figures import Figures
from apps.practice.models import Verdict

from ..limits import MAX_ANSWER_KEPT
from .teams import Membership


class Assignment(models.Model):
    """A teacher's whole deck or lesson, to be learnt by a date. A part is made a deck first."""

    class Goal(models.TextChoices):
        ONCE = "once", "Each right once"
        TWO_DAYS = "two_days", "Each right on two days"
        THREE_DAYS = "three_days", "Each right on three days"
        TEST = "test", "A test, with one try"

    class AskBy(models.TextChoices):
        TYPED = "typed", "Typing"
        CHOICE = "choice", "Multiple choice"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    teacher = models.ForeignKey(Membership, models.CASCADE, related_name="assignments")
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=MAX_DECK_NAME_LENGTH)
    due_on = models.DateField()
    goal = models.CharField(max_length=10, choices=Goal)
    ask_by = models.CharField(max_length=10, choices=AskBy, default=AskBy.TYPED)
    questions = models.PositiveSmallIntegerField(default=20, help_text="Of a test.")
    is_for_all = models.BooleanField(default=True, help_text="Those who join later get it too.")
    # These follow from the deck.
    version = models.CharField(max_length=32, blank=True, editable=False)
    keys = models.JSONField(
        default=list, blank=True, help_text="The UUIDs of its items that can be marked."
    )
    size = models.PositiveIntegerField(default=0, help_text="How many those are.")
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:assignment", args=[self.uuid])

    @property
    def is_test(self) -> bool:
        return self.goal == self.Goal.TEST

    @property
    def days_needed(self) -> int:
        days: dict[str, int] = {self.Goal.TWO_DAYS: 2, self.Goal.THREE_DAYS: 3}
        return days.get(self.goal, 1)


class Work(models.Model):
    """An assignment that a pupil has. Its counts follow from its marked answers."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    pupil = models.ForeignKey(Membership, models.CASCADE, related_name="work", db_index=False)
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="work")
    version = models.CharField(max_length=32, blank=True, help_text="Of the deck, as delivered.")
    learnt = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    close = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    out_of = models.PositiveIntegerField(default=0, help_text="A test's questions, once handed in.")

    class Meta:
        verbose_name_plural = "work"
        constraints = [
            models.UniqueConstraint(fields=["pupil", "assignment"], name="assigned_once")
        ]

    def __str__(self) -> str:
        return f"Work on assignment {self.assignment_id}"

    @property
    def figures(self) -> Figures:
        return Figures(self.right, self.close, self.wrong)

    @property
    def is_done(self) -> bool:
        return bool(self.out_of) if self.assignment.is_test else self.learnt >= self.assignment.size


class MarkedAnswer(models.Model):
    """All that teachers see of an answer. Nothing of theirs reads a pupil's own tables."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="answers", db_index=False)
    attempt = models.UUIDField()
    key = models.UUIDField(help_text="The UUID of the teacher's item.")
    verdict = models.CharField(max_length=10, choices=Verdict)
    given = models.CharField(max_length=MAX_ANSWER_KEPT, blank=True, help_text="If not right.")
    mistaken_for = models.UUIDField(null=True, blank=True, help_text="Another assigned item.")
    day = models.IntegerField(help_text="The pupil's study day.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["work", "attempt", "key"], name="marked_once")
        ]
        indexes = [
            models.Index(
                fields=["work", "key", "attempt", "mistaken_for", "verdict"],
                condition=models.Q(verdict="wrong"),
                name="wrong_by_work",
            )
        ]

    def __str__(self) -> str:
        return f"{self.verdict} on {self.key}"
