from uuid import uuid4

from django.db import models
from django.utils import timezone

from apps.accounts.languages import MAX_CODE_LENGTH, validate_language
from apps.accounts.models import Learner

from ..deck_names import last_part
from ..limits import MAX_DECK_NAME_LENGTH
from .bin import Binnable, OutsideBin, bin_index
from .items import Item


class Direction(models.TextChoices):
    FORWARD = "forward", "Front to back"
    REVERSE = "reverse", "Back to front"


class Deck(Binnable):
    class Kind(models.TextChoices):
        WORDS = "words", "Deck"
        AREA = "area", "Language’s deck"
        LESSON = "lesson"
        COURSE = "course"

    WITH_OWN_SESSIONS = (Kind.LESSON, Kind.COURSE)
    """These have pages and sessions of their own, and are in no tree or daily review."""

    class Asks(models.TextChoices):
        FORWARD = "forward", "Front to back"
        REVERSE = "reverse", "Back to front"
        BOTH = "both", "Both ways"

    class AskBy(models.TextChoices):
        FLASHCARD = "flashcard"
        TYPED = "typed", "Typing"
        CHOICE = "choice", "Multiple choice"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="decks")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WORDS)
    name = models.CharField(max_length=MAX_DECK_NAME_LENGTH)
    front_language = models.CharField(
        max_length=MAX_CODE_LENGTH, blank=True, validators=[validate_language]
    )
    back_language = models.CharField(
        max_length=MAX_CODE_LENGTH, blank=True, validators=[validate_language]
    )
    items: "models.ManyToManyField[Item, DeckItem]" = models.ManyToManyField(
        Item, through="DeckItem", through_fields=("deck", "item"), related_name="decks"
    )
    asks = models.CharField(max_length=10, choices=Asks, default=Asks.FORWARD)
    ask_by = models.CharField(max_length=10, choices=AskBy, default=AskBy.FLASHCARD)
    strict_accents = models.BooleanField(default=False)
    strict_typos = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    paused_by_parent = models.BooleanField(
        default=False, editable=False, help_text="It is paused only because the deck above it is."
    )
    archived = models.BooleanField(default=False)
    archived_by_parent = models.BooleanField(default=False, editable=False)
    new_per_day = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="Replaces the learner's own limit for this deck and all beneath it.",
    )
    reviews_per_day = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="The most that this deck and all beneath it take of the learner's own limit.",
    )
    folded = models.BooleanField(
        null=True, editable=False, help_text="In the Library. Empty until the learner chooses."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = OutsideBin["Deck"]()
    with_bin = models.Manager["Deck"]()

    class Meta:
        indexes = [bin_index("deck_in_bin")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_in_tree(self) -> bool:
        return self.kind == self.Kind.WORDS

    @property
    def short_name(self) -> str:
        """Without those of the decks above it."""
        return last_part(self.name) if self.is_in_tree else self.name

    def follow(self, parent: "Deck | None") -> None:
        """It is paused or archived while its parent is, and afterwards as it was before."""
        is_paused = self.paused and not self.paused_by_parent
        self.paused = is_paused or bool(parent and parent.paused)
        self.paused_by_parent = self.paused and not is_paused
        is_archived = self.archived and not self.archived_by_parent
        self.archived = is_archived or bool(parent and parent.archived)
        self.archived_by_parent = self.archived and not is_archived

    @property
    def directions(self) -> list[Direction]:
        return list(Direction) if self.asks == self.Asks.BOTH else [Direction(self.asks)]

    @property
    def unasked_directions(self) -> set[Direction]:
        return set(Direction) - set(self.directions)


class InADeck(models.Manager["DeckItem"]):
    def get_queryset(self) -> models.QuerySet["DeckItem"]:
        return super().get_queryset().filter(deck__isnull=False)


class DeckItem(Binnable):
    """An item's place in a deck. In the bin it has no `deck`, so no join through it finds one."""

    deck = models.ForeignKey(
        Deck, models.CASCADE, null=True, blank=True, related_name="entries", db_index=False
    )
    item = models.ForeignKey(Item, models.CASCADE, related_name="entries", db_index=False)
    position = models.PositiveIntegerField()
    stanza = models.PositiveIntegerField(null=True, blank=True)
    former_deck = models.ForeignKey(
        Deck,
        models.CASCADE,
        null=True,
        blank=True,
        editable=False,
        db_index=False,
        related_name="+",
    )
    was_followed = models.BooleanField(
        default=False, editable=False, help_text="The item's cards had the former deck's scheduler."
    )

    is_extra = models.BooleanField(
        default=False,
        editable=False,
        help_text="The item had an entry already. It leads to the few that are in several decks.",
    )

    objects = InADeck()
    with_bin = models.Manager["DeckItem"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "deck"], name="item_once_a_deck"),
            models.CheckConstraint(
                condition=models.Q(deck__isnull=False, former_deck=None, bin_entry=None)
                | models.Q(deck=None, former_deck__isnull=False, bin_entry__isnull=False),
                name="entry_in_deck_or_bin",
            ),
        ]
        indexes = [
            models.Index(fields=["deck", "position", "item"], name="entry_by_position"),
            models.Index(
                fields=["former_deck"],
                condition=models.Q(former_deck__isnull=False),
                name="entry_by_former_deck",
            ),
            models.Index(
                fields=["deck", "item"], condition=models.Q(is_extra=True), name="entry_is_extra"
            ),
            bin_index("entry_in_bin"),
        ]

    def __str__(self) -> str:
        return f"{self.item} in {self.deck or 'the bin'}"
