from django.db import models
from django.utils import timezone
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.content.models import BinEntry, Deck
from apps.practice.models import Attempt, Exercise, Session

from .replies import Line

LINES = TypeAdapter(list[Line])


class Conversation(models.Model):
    """A learner has one, which every tab and terminal shares."""

    owner = models.OneToOneField(Learner, models.CASCADE, related_name="conversation")
    deck = models.ForeignKey(
        Deck, models.SET_NULL, null=True, blank=True, related_name="+", help_text="The active set."
    )
    quiz = models.ForeignKey(
        Session,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The latest on the active set, running or not.",
    )
    attempt = models.ForeignKey(
        Attempt,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The answer that got the last verdict.",
    )
    removal = models.ForeignKey(
        BinEntry,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="What the last “study remove” put in the bin.",
    )
    moved_on_in = models.BigIntegerField(
        default=0, help_text="The exchange in which the question last changed."
    )
    active_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Chat of {self.owner}"

    @property
    def running_quiz(self) -> Session | None:
        return self.quiz if self.quiz and not self.quiz.ended_at else None

    @property
    def question(self) -> Exercise | None:
        quiz = self.running_quiz
        return quiz.exercises.open().filter(card__bin_entry=None).first() if quiz else None


class Exchange(models.Model):
    """A message and its reply. With nothing said, the chat spoke first."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="exchanges")
    follows = models.BigIntegerField(
        null=True, blank=True, help_text="The last exchange that the sender had seen."
    )
    said = models.TextField(blank=True)
    reply = models.JSONField()
    export = models.ForeignKey(
        Deck,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The set that the reply hands over.",
    )

    def __str__(self) -> str:
        return self.said[:80]

    @property
    def lines(self) -> list[Line]:
        return LINES.validate_python(self.reply)
