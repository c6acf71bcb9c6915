from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from apps.accounts.models import Learner

MAX_DAILY_CARDS = 9999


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

    class Meta:
        verbose_name_plural = "review settings"

    def __str__(self) -> str:
        return f"Review settings of {self.owner}"


def settings_of(learner: Learner) -> ReviewSettings:
    """The defaults, unsaved, for a learner who has never changed them."""
    return ReviewSettings.objects.filter(owner=learner).first() or ReviewSettings(owner=learner)
