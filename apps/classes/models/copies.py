from django.db import models

from apps.content.models import Deck, Item

from .teams import Share


class Copy(models.Model):
    """Where a deck was copied from. The deck needs nothing of the original but its updates."""

    deck = models.OneToOneField(Deck, models.CASCADE, related_name="copy")
    original = models.ForeignKey(
        Deck, models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    share = models.ForeignKey(Share, models.SET_NULL, null=True, blank=True, related_name="copies")
    marks = models.CharField(
        max_length=64, blank=True, help_text="Of a lesson's text and heading, as last taken."
    )
    subdecks = models.JSONField(
        default=dict, blank=True, help_text="The decks beneath the original, as last taken."
    )
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return self.deck.name


class CopiedItem(models.Model):
    """An item of the original as last taken, by which to tell who has changed it since."""

    copy = models.ForeignKey(Copy, models.CASCADE, related_name="taken", db_index=False)
    key = models.UUIDField(help_text="The original item's UUID.")
    item = models.ForeignKey(
        Item,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="copied",
        help_text="Empty once the learner has deleted it, so that it does not come back.",
    )
    marks = models.CharField(max_length=64, help_text="A checksum of each of its parts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["copy", "key"], name="copied_once")]

    def __str__(self) -> str:
        return str(self.key)
