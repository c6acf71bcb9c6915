"""Dictionaries and sentences. They belong to the instance, and name no learner."""

from dataclasses import dataclass
from uuid import uuid4

from django.db import models
from django.db.models import Q

from apps.accounts.languages import MAX_CODE_LENGTH

from .limits import MAX_CREDIT_LENGTH, MAX_WORD_LENGTH, MEGABYTE
from .records import Languages

NO_LEMMA = "-"


class PackSettings(models.Model):
    """The operator's choices. There is one row, or none."""

    max_megabytes = models.PositiveIntegerField("space for packs, in MB", default=300)
    allows_downloads = models.BooleanField("let learners download packs", default=True)

    class Meta:
        verbose_name_plural = "pack settings"

    def __str__(self) -> str:
        return "Language packs"

    @classmethod
    def current(cls) -> "PackSettings":
        return cls.objects.first() or cls(pk=1)

    @property
    def max_bytes(self) -> int:
        return self.max_megabytes * MEGABYTE


class Pack(models.Model):
    """Never changed once it is ready. Adding files builds another, which takes its place."""

    class Status(models.TextChoices):
        BUILDING = "building"
        READY = "ready"
        REMOVED = "removed"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    language = models.CharField(max_length=MAX_CODE_LENGTH)
    into = models.CharField(max_length=MAX_CODE_LENGTH, help_text="The language of its meanings.")
    status = models.CharField(max_length=10, choices=Status, default=Status.BUILDING)
    builder = models.CharField(max_length=40, blank=True, help_text="The UUID of its job, if any.")
    size = models.PositiveBigIntegerField(default=0, help_text="In bytes, estimated from its rows.")
    headword_count = models.PositiveIntegerField(default=0)
    sentence_count = models.PositiveIntegerField(default=0)
    running_words = models.PositiveBigIntegerField(
        default=0, help_text="The sum of its words' counts."
    )
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["language", "into", "status"],
                condition=~Q(status="removed"),
                name="one_pack_a_pair",
            )
        ]

    def __str__(self) -> str:
        return str(self.languages)

    @property
    def languages(self) -> Languages:
        return Languages(self.language, self.into)


class Source(models.Model):
    """Whom to credit, wherever one of their meanings or sentences is shown."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="sources", db_index=False)
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=MAX_CREDIT_LENGTH)
    makers = models.CharField(max_length=MAX_CREDIT_LENGTH, blank=True)
    licence = models.CharField(max_length=MAX_CREDIT_LENGTH, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="source_once")]

    def __str__(self) -> str:
        return f"{self.title} ({self.licence})" if self.licence else self.title


@dataclass(frozen=True)
class Sense:
    text: str
    part: str
    reading: str
    source: int
    place: int
    """In the dictionaries' own order."""


class Word(models.Model):
    """A headword of the dictionary, a lemma of the sentences, or both."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="words", db_index=False)
    lemma = models.CharField(max_length=MAX_WORD_LENGTH)
    key = models.CharField(max_length=2 * MAX_WORD_LENGTH, help_text="The lemma in small letters.")
    rank = models.PositiveIntegerField(null=True, help_text="1 is the commonest. Names have none.")
    count = models.PositiveIntegerField(help_text="How often the sentences use it.")
    meaning = models.TextField(
        blank=True, help_text="The one to teach: short, and as its sentences use it."
    )
    stored_senses = models.JSONField(help_text="The fields of each `Sense`, the most used first.")
    examples = models.JSONField(help_text="Sentences' numbers, the easiest first.")

    class Meta:
        indexes = [
            models.Index(fields=["pack", "key"], name="word_by_key"),
            models.Index(
                fields=["pack", "rank"], condition=Q(rank__isnull=False), name="word_by_rank"
            ),
        ]

    def __str__(self) -> str:
        return self.lemma

    @property
    def senses(self) -> list[Sense]:
        return [Sense(*fields) for fields in self.stored_senses]

    @property
    def reading(self) -> str:
        reading = self.senses[0].reading if self.stored_senses else ""
        return "" if reading == self.lemma else reading


class Form(models.Model):
    """An inflection that a dictionary lists and the lemmatiser does not know."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="forms", db_index=False)
    key = models.CharField(max_length=2 * MAX_WORD_LENGTH, help_text="The form in small letters.")
    lemma = models.CharField(max_length=MAX_WORD_LENGTH)

    class Meta:
        indexes = [models.Index(fields=["pack", "key"], name="form_by_key")]

    def __str__(self) -> str:
        return f"{self.key} of {self.lemma}"


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    text: str
    lemma: str | None
    """None for a name or a number, which nobody has to learn."""


class Sentence(models.Model):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="sentences", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()
    translations = models.JSONField()
    variants = models.JSONField(help_text="The numbers of others with its first translation.")
    lemmas = models.TextField(help_text="One for each word, separated by spaces.")
    places = models.TextField(help_text="Where each word starts and ends.")
    source = models.PositiveSmallIntegerField()
    author = models.CharField(max_length=MAX_WORD_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="sentence_once")]

    def __str__(self) -> str:
        return self.text

    @property
    def tokens(self) -> list[Token]:
        places = [int(place) for place in self.places.split()]
        return [
            Token(start, end, self.text[start:end], None if lemma == NO_LEMMA else lemma)
            for start, end, lemma in zip(
                places[::2], places[1::2], self.lemmas.split(), strict=True
            )
        ]
