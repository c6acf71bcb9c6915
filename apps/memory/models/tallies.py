from django.db import models

from apps.accounts.models import Learner
from apps.content.models import Item

from .cards import Card


class Tally(models.Model):
    """A review that still stands, reduced to what statistics count.

    Like a card's state it follows from the log, and only `operations.log` writes it. Reading the
    log itself would mean searching it, for every review, for amendments and earlier answers.
    """

    class Result(models.IntegerChoices):
        # A test of memory: the card's first answer of a day, after an answer on an earlier day.
        RECALLED = 1
        FORGOTTEN = 2
        # Any other answer.
        KNOWN = 3
        MISSED = 4

    TESTS = (Result.RECALLED, Result.FORGOTTEN)
    MISSES = (Result.FORGOTTEN, Result.MISSED)

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="tallies", db_index=False)
    card = models.ForeignKey(Card, models.CASCADE, related_name="tallies")
    # A copy of the card's, to filter by deck from the index alone. The row goes with its card.
    item = models.ForeignKey(
        Item, models.DO_NOTHING, related_name="+", db_constraint=False, db_index=False
    )
    day = models.IntegerField()
    result = models.PositiveSmallIntegerField(choices=Result)

    class Meta:
        verbose_name_plural = "tallies"
        indexes = [
            models.Index(fields=["owner", "result", "day", "item", "card"], name="tally_by_day"),
            models.Index(
                fields=["owner", "result", "card", "item"],
                condition=models.Q(result=2),  # Forgotten, which a search counts as a lapse.
                name="lapses",
            ),
        ]

    def __str__(self) -> str:
        return f"Card {self.card_id}: {self.get_result_display()}"


class DayTotal(models.Model):
    """How many tallies a learner has with one day and result, with those of cards in the bin.

    It knows nothing of decks or the bin, so it changes only when tallies are added or deleted.
    """

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="day_totals", db_index=False)
    day = models.IntegerField()
    result = models.PositiveSmallIntegerField(choices=Tally.Result)
    count = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "day", "result"], name="day_total_once")
        ]

    def __str__(self) -> str:
        return f"Day {self.day}: {self.count} {self.get_result_display()}"
