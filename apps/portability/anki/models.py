"""What is remembered between one trade with Anki and the next."""

from uuid import uuid4

from django.db import models
from pydantic import TypeAdapter

from apps.accounts.models import Learner
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck, Item
from apps.notes.models import StoredNoteType

from .syncing.versions import CardMark, Version

MAX_GUID_LENGTH = 200
VERSIONS = TypeAdapter(list[Version])
CARD_MARKS = TypeAdapter(dict[int, CardMark])


class Exchange(models.Model):
    """A note that has come from Anki or gone there.

    An import cannot change a note's type in Anki, so an item that changes its kind gets a second.
    """

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="+", db_index=False)
    guid = models.CharField(max_length=MAX_GUID_LENGTH)
    item = models.ForeignKey(Item, models.CASCADE, related_name="exchanges")
    note_type = models.ForeignKey(
        StoredNoteType,
        models.CASCADE,
        null=True,
        blank=True,
        db_index=False,
        related_name="exchanges",
        help_text="As Anki has it. Null for the type called Mnemo.",
    )
    versions = models.JSONField(help_text="The last `Version` from Anki, and those sent since.")
    cards = models.JSONField(blank=True, help_text="A `CardMark` for each ordinal.")
    packed_at = models.BigIntegerField(
        default=0, help_text="When Anki made the package that last changed this, in milliseconds."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "guid"], name="exchange_once")]

    def __str__(self) -> str:
        return self.guid

    @property
    def version_list(self) -> list[Version]:
        return VERSIONS.validate_python(self.versions)

    @property
    def marks(self) -> dict[int, CardMark]:
        return CARD_MARKS.validate_python(self.cards)


class DeletedNote(models.Model):
    """A note whose item went when the bin was emptied. Nothing of its text is kept."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="+", db_index=False)
    guid = models.CharField(max_length=MAX_GUID_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "guid"], name="deleted_note_once")]

    def __str__(self) -> str:
        return self.guid


class AnkiDeck(models.Model):
    """The name that a deck had in Anki's last package."""

    deck = models.OneToOneField(Deck, models.CASCADE, related_name="in_anki")
    name = models.CharField(max_length=MAX_DECK_NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class Conflict(models.Model):
    """Two texts for one field, kept until the learner has chosen."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="conflicts")
    field = models.TextField(blank=True, help_text="Its name. Empty for the tags.")
    ours = models.TextField(blank=True)
    theirs = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.field or 'Tags'} of {self.item}"
