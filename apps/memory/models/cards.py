from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, Self
from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Cast, Greatest, Substr

from apps.accounts.models import Learner
from apps.content import tree
from apps.content.models import Deck, DeckItem, Direction, Item
from apps.content.models.bin import Binnable, bin_index

from ..folding import CardState
from .policies import Policy


class CardQuerySet(models.QuerySet["Card"]):
    def new(self) -> Self:
        # Every new card is in box 0. Saying so lets an index give them in order.
        return self.filter(status=Card.Status.NEW, box=0)

    def active(self) -> Self:
        return self.filter(status=Card.Status.ACTIVE)

    def in_rotation(self) -> Self:
        return self.exclude(status__in=[Card.Status.MASTERED, Card.Status.SUSPENDED])

    def due(self, day: int, now: datetime) -> Self:
        return self.active().filter(Q(due_at=None) | Q(due_at__lte=now), due_day__lte=day)

    def buried(self, day: int) -> Self:
        return self.filter(buried_until__gt=day)

    def not_buried(self, learner_id: int, day: int) -> Self:
        """A subquery names the few buried cards, so that `card_by_due_day` still covers a query."""
        return self.exclude(id__in=Card.with_bin.filter(owner=learner_id).buried(day).values("id"))

    def most_overdue_first(self, day: int) -> Self:
        """A day late matters more to a card that waits 2 days than to one that waits 60."""
        days_late = Cast(day - F("due_day"), models.FloatField())
        return self.order_by((days_late / Greatest("interval", 1)).desc(), "interval", "id")

    def shuffled(self) -> Self:
        """In a random order that never changes. Older imports sorted UUIDs' first digits."""
        return self.order_by(Substr(Cast("uuid", models.TextField()), 5, 4), "uuid")

    def for_asking(self) -> Self:
        """With all that building an exercise reads."""
        return self.select_related("item", "policy", "review_deck")

    def in_deck(self, deck: Deck) -> Self:
        """Those of the items that it holds itself."""
        return self.filter(item__entries__deck=deck)

    def in_tree(self, deck: Deck) -> Self:
        """Those of the deck and all beneath it, each once."""
        return self.filter(item__in=tree.entries_in_tree(deck).values("item"))

    def asked_by(self, deck: Deck) -> Self:
        """What studying the deck draws on: its cards and those beneath it, each once."""
        return self.asked_by_any(list(tree.studied_with(deck).only("asks")) or [deck])

    def asked_by_any(self, decks: Sequence[Deck]) -> Self:
        """The cards of just these decks, less any in a direction that their deck does not ask."""
        if len(decks) == 1:
            return self.in_deck(decks[0]).exclude(variant__in=decks[0].unasked_directions)
        is_asked = Q(pk__in=[])
        for asks in {deck.asks for deck in decks}:
            alike = [deck for deck in decks if deck.asks == asks]
            items = DeckItem.objects.filter(deck__in=alike).values("item")
            is_asked |= Q(item__in=items) & ~Q(variant__in=alike[0].unasked_directions)
        return self.filter(is_asked)


class CardsOutsideBin(models.Manager["Card"]):
    def get_queryset(self) -> CardQuerySet:
        return CardQuerySet(self.model, using=self._db).filter(bin_entry=None)


CardManager = CardsOutsideBin.from_queryset(CardQuerySet)


class Card(Binnable):
    """One way of asking an item. Only `operations.log` changes its state."""

    class Status(models.TextChoices):
        NEW = "new"
        ACTIVE = "active", "Learning"
        MASTERED = "mastered"
        SUSPENDED = "suspended"

    class Flag(models.IntegerChoices):
        """Numbered and named as in Anki."""

        NONE = 0, "No flag"
        RED = 1
        ORANGE = 2
        GREEN = 3
        BLUE = 4
        PINK = 5
        TURQUOISE = 6
        PURPLE = 7

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="cards", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="cards", db_index=False)
    variant = models.CharField(
        max_length=20, default=Direction.FORWARD, help_text="A direction, or another way to ask."
    )
    policy = models.ForeignKey(Policy, models.RESTRICT, related_name="cards")
    review_deck = models.ForeignKey(
        Deck,
        models.SET_NULL,
        null=True,
        blank=True,
        db_index=False,
        related_name="review_cards",
        help_text="The first deck that offers this card to the daily review, if any does.",
    )
    counted_for = models.ForeignKey(
        Deck,
        models.SET_NULL,
        null=True,
        blank=True,
        db_index=False,
        related_name="+",
        help_text="The deck that offered it when it was last answered, and whose limit that used.",
    )
    sequence = models.PositiveIntegerField(default=0, help_text="That of its last event.")
    place = models.PositiveIntegerField(default=0, help_text="That of its latest event by time.")
    last_at = models.DateTimeField(null=True, blank=True, help_text="The time of that event.")
    state = models.JSONField(default=dict, blank=True)

    # Copied out of the state to be queried. Days are study days, as `date.toordinal()`.
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    box = models.PositiveSmallIntegerField(default=0)
    interval = models.PositiveIntegerField(default=0)
    due_day = models.IntegerField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    first_day = models.IntegerField(null=True, blank=True)
    last_day = models.IntegerField(null=True, blank=True)
    reviews = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)

    # These are no part of the state or the log, because no schedule depends on them.
    flag = models.PositiveSmallIntegerField(choices=Flag, default=Flag.NONE.value)
    buried_until = models.IntegerField(
        null=True, blank=True, help_text="The first study day on which it may be asked again."
    )

    objects = CardManager()
    with_bin = CardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "variant"], name="variant_once")]
        indexes = [
            # The last fields let the due cards be counted and ranked from the index alone.
            models.Index(
                fields=[
                    *("owner", "status", "due_day", "interval", "id"),
                    *("due_at", "box", "review_deck", "item", "last_day", "bin_entry"),
                ],
                name="card_by_due_day",
            ),
            models.Index(
                fields=["review_deck", "status", "box", "id", "bin_entry"],
                name="card_by_review_deck",
            ),
            models.Index(
                fields=["owner", "last_at"],
                condition=Q(last_at__isnull=False),
                name="card_by_last_event",
            ),
            # The condition always holds. It keeps SQLite from choosing this for other queries.
            models.Index(
                fields=["owner", "misses", "id"], condition=Q(misses__gte=0), name="card_by_misses"
            ),
            bin_index("card_in_bin"),
            models.Index(
                fields=["owner", "flag", "item", "bin_entry"],
                condition=Q(flag__gt=0),
                name="card_by_flag",
            ),
            models.Index(
                fields=["owner", "last_day"],
                condition=Q(last_day__isnull=False),
                name="card_by_last_day",
            ),
            models.Index(
                fields=["owner", "buried_until"],
                condition=Q(buried_until__isnull=False),
                name="card_by_buried_until",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.item} ({self.variant})"

    @property
    def card_state(self) -> CardState:
        return CardState(**self.state)

    @property
    def memory(self) -> Any:
        """The state in its scheduler's own type, or None for a new card."""
        return self.card_state.read_by(self.policy.scheduler)

    @property
    def due_on(self) -> date | None:
        return None if self.due_day is None else date.fromordinal(self.due_day)

    def is_buried(self, day: int) -> bool:
        return self.buried_until is not None and self.buried_until > day

    def conforms_to(self, policy: Policy) -> bool:
        """Whether those options of its own scheduler allow its state."""
        memory = self.memory
        return memory is None or policy.scheduler.conform(memory) == memory

    def need(self, day: int, now: datetime) -> float | None:
        """How urgent the card is; 1 is due. A new card has no need yet."""
        if chosen := self.card_state.due:
            return 1 + (day - chosen) / max(self.interval, 1)
        memory = self.memory
        return None if memory is None else self.policy.scheduler.need(memory, day=day, at=now)
