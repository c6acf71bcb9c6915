from typing import TypeVar
from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner

from ..limits import MAX_DECK_NAME_LENGTH

M = TypeVar("M", bound=models.Model)

IMPORT_KIND = "import"
"""The kind of an entry that hides an unfinished import's rows. Its name is the import's key."""


class Removals(models.Manager["BinEntry"]):
    def get_queryset(self) -> models.QuerySet["BinEntry"]:
        return super().get_queryset().exclude(kind=IMPORT_KIND)


class BinEntry(models.Model):
    """One removal. The rows that it took point at it, and are otherwise as they were."""

    class Kind(models.TextChoices):
        ITEMS = "items"
        DECK = "deck"
        LESSON = "lesson"
        TRACK = "track", "Language"
        BOOK = "book", "Text from the shelf"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="bin_entries")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(
        max_length=MAX_DECK_NAME_LENGTH,
        blank=True,
        help_text="What was removed or, for items, the deck that they left.",
    )
    faces = models.JSONField(
        default=dict, blank=True, help_text="By UUID, the `Face` of each card whose item lost it."
    )
    removed_at = models.DateTimeField()
    emptied = models.BooleanField(default=False, help_text="It is being destroyed.")

    objects = Removals()
    with_imports = models.Manager["BinEntry"]()

    class Meta:
        verbose_name_plural = "bin entries"

    def __str__(self) -> str:
        return self.name or self.get_kind_display()


class Binnable(models.Model):
    """A model whose `objects` leave out what is in the bin, and whose `with_bin` have it too.

    Related managers follow `objects`. A join or a foreign key does not.
    """

    bin_entry = models.ForeignKey(
        BinEntry,
        models.RESTRICT,
        null=True,
        blank=True,
        editable=False,
        db_index=False,
        related_name="+",
    )

    class Meta:
        abstract = True


class OutsideBin(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(bin_entry=None)


def bin_index(name: str) -> models.Index:
    """Partial, or SQLite would choose it to find the rows that are not in the bin."""
    return models.Index(
        fields=["bin_entry"], condition=models.Q(bin_entry__isnull=False), name=name
    )
