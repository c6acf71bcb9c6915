from collections.abc import Mapping
from functools import cached_property
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from apps.accounts.languages import MAX_CODE_LENGTH, language_name
from apps.accounts.models import Learner
from apps.content.models import Deck, Item
from apps.content.models.bin import Binnable, OutsideBin, bin_index
from apps.lexicon.models import Pack
from apps.lexicon.queries import pack_of
from apps.lexicon.records import Languages
from apps.llm.models import GenerationRun
from apps.material.words import base_code
from apps.memory.models import Policy
from apps.memory.schedulers import Decay

from . import limits
from .bundles import Bundle, Factor, Level, load_bundles

OWN_KINDS = (Deck.Kind.AREA, Deck.Kind.COURSE)
"""Decks that are made for a track, and go to the bin with it."""


def curated_bundles() -> Mapping[str, Bundle]:
    return load_bundles(settings.FIXTURES_ROOT / "languages")


def pack_languages(learner: Learner, language: str) -> Languages:
    """Someone who studies their own language gets its meanings in English."""
    own, native = base_code(language), base_code(learner.native_language)
    return Languages(own, "en" if native == own else native)


class Track(Binnable):
    """A language that a learner studies, for one purpose and at one level."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="tracks")
    language = models.CharField(max_length=MAX_CODE_LENGTH)
    descriptor = models.CharField(max_length=limits.MAX_DESCRIPTOR_LENGTH, blank=True)
    level = models.CharField(
        max_length=12, choices=[(level.value, level.title()) for level in Level]
    )
    starred = models.BooleanField(default=False)
    policy = models.ForeignKey(
        Policy, models.RESTRICT, related_name="+", help_text="The decay policy of its grammar."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = OutsideBin["Track"]()
    with_bin = models.Manager["Track"]()

    class Meta:
        ordering = ["-starred", "id"]
        indexes = [bin_index("track_in_bin")]
        constraints = [
            models.UniqueConstraint(
                fields=["owner"],
                condition=models.Q(starred=True, bin_entry=None),
                name="one_starred_track",
            )
        ]

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.language_name, self.descriptor]))

    def get_absolute_url(self) -> str:
        return reverse("drills:course", args=[self.uuid])

    @property
    def language_name(self) -> str:
        bundle = curated_bundles().get(self.language)
        return bundle.name if bundle else language_name(self.language)

    @property
    def bundle(self) -> Bundle:
        """An empty one, if the language has none."""
        return curated_bundles().get(self.language) or Bundle(
            format=1,
            code=self.language,
            name=self.language_name,
            provenance="None",
            areas=(),
            factors=(),
        )

    @property
    def pack_languages(self) -> Languages:
        return pack_languages(self.owner, self.language)

    @cached_property
    def pack(self) -> Pack | None:
        return pack_of(*self.pack_languages)

    @cached_property
    def assumed_grammar(self) -> set[str]:
        """The keys of what placement found known or, without one, of the levels below."""
        if not self.bundle.factors:
            return set()
        if placed := Placement.objects.filter(track=self).exclude(finished_at=None).first():
            return set(placed.grammar)
        return {
            each.key for each in self.bundle.factors if each.level.rank < Level(self.level).rank
        }

    @property
    def scheduler(self) -> Decay:
        return Decay(**self.policy.options)

    def is_on_back(self, words: Deck | Item) -> bool:
        sides = [code.partition("-")[0] for code in (words.front_language, words.back_language)]
        return sides[0] != self.language == sides[1]

    def origin_of(self, factor: Factor) -> str:
        """What the factor's item is found by, in every track of this language."""
        return f"grammar:{self.language}:{factor.key}"


class TickedFactor(models.Model):
    """Unticking deletes this row alone. The history is the item's."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="ticks", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="ticks")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["track", "item"], name="ticked_once")]

    def __str__(self) -> str:
        return f"{self.item} in {self.track}"


class Topic(models.Model):
    """What a learner says an area's words should be about."""

    description = models.CharField(max_length=limits.MAX_DESCRIPTION_LENGTH, blank=True)
    guidance = models.TextField(max_length=limits.MAX_GUIDANCE_LENGTH, blank=True)
    tags = models.CharField(max_length=limits.MAX_TAGS_LENGTH, blank=True)

    class Meta:
        abstract = True


class AreasOutsideBin(models.Manager["Area"]):
    def get_queryset(self) -> models.QuerySet["Area"]:
        return super().get_queryset().filter(track__bin_entry=None, deck__bin_entry=None)


class Area(Topic):
    """A deck as one of a track's vocabulary areas: made for it, or attached from the Library."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    track = models.ForeignKey(Track, models.CASCADE, related_name="areas", db_index=False)
    deck = models.ForeignKey(Deck, models.CASCADE, related_name="areas")
    starter = models.CharField(
        max_length=60, blank=True, help_text="Its key in the bundle, if it came from there."
    )

    objects = AreasOutsideBin()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["track", "deck"], name="deck_once_a_track")]

    def __str__(self) -> str:
        return self.deck.name

    def get_absolute_url(self) -> str:
        return reverse("tracks:area", args=[self.uuid]) + f"#area-{self.uuid}"

    @property
    def attached(self) -> bool:
        return self.deck.kind not in OWN_KINDS

    @property
    def is_course(self) -> bool:
        return self.deck.kind == Deck.Kind.COURSE

    @property
    def meanings_first(self) -> bool:
        """An attached deck may have the track's language on the back."""
        return self.track.is_on_back(self.deck)

    @property
    def meanings_in(self) -> str:
        return self.deck.front_language if self.meanings_first else self.deck.back_language


class ProposalsOutsideBin(models.Manager["Proposal"]):
    def get_queryset(self) -> models.QuerySet["Proposal"]:
        return super().get_queryset().filter(track__bin_entry=None, area__deck__bin_entry=None)


class Proposal(Topic):
    """Suggested words, which are in no deck until the learner accepts them."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    track = models.ForeignKey(Track, models.CASCADE, related_name="proposals")
    area = models.OneToOneField(
        Area, models.CASCADE, null=True, blank=True, help_text="With none, accepting makes one."
    )
    run = models.ForeignKey(GenerationRun, models.RESTRICT, null=True, blank=True, related_name="+")
    replacing = models.BooleanField(
        default=False, help_text="Whether the run's words take the place of those on the list."
    )

    objects = ProposalsOutsideBin()
    with_bin = models.Manager["Proposal"]()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.description

    def get_absolute_url(self) -> str:
        return reverse("tracks:proposal", args=[self.uuid])


class Suggestion(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="suggestions")
    word = models.CharField(max_length=limits.MAX_WORD_LENGTH)
    meaning = models.CharField(max_length=limits.MAX_WORD_LENGTH)
    reading = models.CharField(max_length=limits.MAX_WORD_LENGTH, blank=True)
    note = models.CharField(max_length=limits.MAX_NOTE_LENGTH, blank=True)
    pruned = models.BooleanField(default=False, help_text="Kept so that it is not offered again.")
    run = models.ForeignKey(
        GenerationRun,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="+",
        help_text="With none, it is from the dictionary.",
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.word


class Placement(models.Model):
    """A track's placement test. Taking it again replaces it."""

    track = models.OneToOneField(Track, models.CASCADE, related_name="placement")
    questions = models.JSONField(
        default=list, blank=True, help_text="Each is a `Question`. The last may be unanswered."
    )
    grammar = models.JSONField(default=list, blank=True, help_text="Keys of what it found known.")
    started_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Placement in {self.track}"


class AssumedWord(models.Model):
    """A word that is not to be taught. It has no history, and any card's history overrules it."""

    class Reason(models.TextChoices):
        PLACED = "placed", "Assumed by placement"
        SAID = "said", "The learner knows it"
        IGNORED = "ignored", "The learner does not want it"

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="assumed_words", db_index=False)
    language = models.CharField(max_length=MAX_CODE_LENGTH)
    key = models.CharField(max_length=limits.MAX_WORD_LENGTH, help_text="Of its lemma.")
    reason = models.CharField(max_length=10, choices=Reason)
    rank = models.PositiveIntegerField(default=0, help_text="At placement.")
    checked_on = models.DateField(null=True, blank=True, help_text="The day of its spot check.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "language", "key"], name="assumed_once")
        ]

    def __str__(self) -> str:
        return self.key


class SeenSentence(models.Model):
    """So that a word is asked in another sentence each time."""

    owner = models.ForeignKey(
        Learner, models.CASCADE, related_name="seen_sentences", db_index=False
    )
    key = models.CharField(max_length=16, help_text="A digest of its text.")
    seen_at = models.DateTimeField()
    flagged = models.BooleanField(default=False, help_text="The learner found it bad.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "key"], name="sentence_seen_once")]

    def __str__(self) -> str:
        return self.key
