from datetime import date
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models import F, OuterRef, Q, Subquery

from apps.accounts.models import Learner
from apps.content.models import Deck, Item
from apps.memory.models import Card
from apps.search.models import SavedSearch

MAX_DAILY_CARDS = 9999
EXAM_CARDS_PER_DAY = 200
MAX_DAYS_AHEAD = 730


class Weekday(models.TextChoices):
    FULL = "f", "Usual"
    LIGHT = "l", "Light"
    OFF = "o", "Off"


class ReviewSettings(models.Model):
    """How much the daily review asks. The boxes themselves are options of the scheduler."""

    owner = models.OneToOneField(Learner, models.CASCADE, related_name="review_settings")
    daily_limit = models.PositiveSmallIntegerField(
        "reviews a day",
        default=20,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_DAILY_CARDS)],
        help_text="You can always go into overtime.",
    )
    new_per_day = models.PositiveSmallIntegerField(
        "new cards a day",
        default=10,
        validators=[MaxValueValidator(MAX_DAILY_CARDS)],
        help_text="Counted apart from reviews.",
    )
    four_buttons = models.BooleanField(
        "Answer FSRS cards with four buttons: Again, Hard, Good and Easy", default=False
    )
    catch_up_until = models.DateField(
        null=True, blank=True, help_text="The last day of a plan to catch up."
    )
    weekdays = models.CharField(
        max_length=7,
        default=Weekday.FULL.value * 7,
        validators=[RegexValidator(r"\A[flo]{7}\Z")],
        help_text="A letter for each from Monday: f for full, l for light, o for off.",
    )
    worked_on = models.DateField(
        null=True, blank=True, help_text="A day on which the learner chose to study as usual."
    )

    class Meta:
        verbose_name_plural = "review settings"
        constraints = [
            models.CheckConstraint(
                condition=Q(weekdays__contains=Weekday.FULL.value), name="one_full_weekday"
            )
        ]

    def __str__(self) -> str:
        return f"Review settings of {self.owner}"

    # `settings_of` reads these two with the row, so that a learner with neither costs no query.

    @property
    def last_exam(self) -> date | None:
        return vars(self).get("latest_exam")

    @property
    def last_holiday(self) -> date | None:
        return vars(self).get("latest_holiday")


class Holiday(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="holidays")
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(last_day__gte=F("first_day")), name="holiday_ends_after_start"
            )
        ]

    def __str__(self) -> str:
        return f"Holiday from {self.first_day} to {self.last_day}"


class Exam(models.Model):
    """A date by which a deck, a lesson or a search's cards should be known. Then it is ignored."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="exams")
    deck = models.OneToOneField(Deck, models.CASCADE, null=True, blank=True, related_name="+")
    search = models.OneToOneField(
        SavedSearch, models.CASCADE, null=True, blank=True, related_name="+"
    )
    date = models.DateField()
    daily_limit = models.PositiveSmallIntegerField(
        default=EXAM_CARDS_PER_DAY,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_DAILY_CARDS)],
    )
    kept_cards = models.ManyToManyField(
        Card,
        blank=True,
        related_name="+",
        help_text="All that a search such as is:new has matched, since studying ends the match.",
    )
    kept_for = models.TextField(blank=True, help_text="That search, as it was written then.")

    assignment = models.UUIDField(null=True, blank=True, help_text="A class's, that it paces.")
    # Both follow from the rest, and are worked out again when it changes.
    stored_plan = models.JSONField(null=True, blank=True, editable=False)
    stored_readiness = models.JSONField(null=True, blank=True, editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(deck=None, search__isnull=False) | Q(deck__isnull=False, search=None),
                name="exam_has_one_subject",
            )
        ]

    def __str__(self) -> str:
        return self.subject.name

    @property
    def subject(self) -> Deck | SavedSearch:
        subject = self.deck or self.search
        assert subject is not None
        return subject

    @property
    def is_resting(self) -> bool:
        return self.deck is not None and (self.deck.paused or self.deck.archived)

    @property
    def is_on_lesson(self) -> bool:
        return self.deck is not None and self.deck.kind == Deck.Kind.LESSON


class PlannedCard(models.Model):
    """A card of the share that an exam was last planned for."""

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="planned_cards", db_index=False)
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    item = models.ForeignKey(
        Item, models.CASCADE, related_name="+", help_text="The card's, which spares a join."
    )
    position = models.PositiveIntegerField()
    is_early = models.BooleanField(help_text="It was brought forward.")
    last_day = models.IntegerField(help_text="The card's at the time, or 0 if it had none.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["exam", "card"], name="planned_once")]

    def __str__(self) -> str:
        return f"Card {self.card_id} for exam {self.exam_id}"


def _latest(model: type[Exam | Holiday], field: str) -> Subquery:
    return Subquery(
        model.objects.filter(owner=OuterRef("owner")).order_by(f"-{field}").values(field)[:1]
    )


def settings_of(learner: Learner) -> ReviewSettings:
    """The defaults, unsaved, for a learner who has never changed them."""
    rows = ReviewSettings.objects.filter(owner=learner).annotate(
        latest_exam=_latest(Exam, "date"), latest_holiday=_latest(Holiday, "last_day")
    )
    return rows.first() or ReviewSettings(owner=learner)
