from datetime import date
from typing import Any

from django.db import models
from django.db.models import Q

from apps.accounts.models import Learner

from ..events import Entry, Event, Kind
from ..schedulers import Rating, Signal
from .cards import Card
from .policies import Policy

SIGNAL_CHOICES = [(signal.value, signal.value) for signal in Signal]


CORRECTIONS = [Kind.AMEND.value, Kind.REDATE.value]


class ReviewEvent(models.Model):
    """One entry of a card's log, named by the card and its sequence number. Never edited.

    Its two states are what was decided when it arrived. Whoever needs the truth folds the log.
    """

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="events", db_index=False)
    card = models.ForeignKey(Card, models.CASCADE, related_name="events", db_index=False)
    sequence = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in Kind])
    at = models.DateTimeField()
    study_date = models.DateField()
    rating = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=[(rating.value, rating.name.title()) for rating in Rating]
    )
    signal = models.CharField(max_length=10, blank=True, choices=SIGNAL_CHOICES)
    latency_ms = models.PositiveIntegerField(null=True, blank=True)
    target = models.PositiveIntegerField(null=True, blank=True)
    data = models.JSONField(null=True, blank=True)
    answer = models.UUIDField(
        null=True, blank=True, help_text="The id that came with a review, which settles a tie."
    )
    policy = models.ForeignKey(Policy, models.RESTRICT, related_name="events")
    state_before = models.JSONField(blank=True)
    state_after = models.JSONField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["card", "sequence"], name="sequence_once_a_card"),
            models.CheckConstraint(
                condition=~Q(kind=Kind.REVIEW.value) | Q(rating__isnull=False),
                name="review_has_rating",
            ),
            models.CheckConstraint(
                condition=Q(target=None) & ~Q(kind__in=CORRECTIONS)
                | Q(target__isnull=False, target__lt=models.F("sequence"), kind__in=CORRECTIONS),
                name="amendment_has_earlier_target",
            ),
        ]
        indexes = [
            models.Index(fields=["owner", "study_date"], name="event_by_study_date"),
            models.Index(
                fields=["card", "target"], condition=Q(target__isnull=False), name="amendments"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.sequence} of card {self.card_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("Review events are never edited; append an amendment.")
        super().save(*args, **kwargs)

    @classmethod
    def of(cls, card: Card, entry: Entry, *, state_before: dict[str, Any]) -> "ReviewEvent":
        """The row for an entry that has just brought the card to its present state."""
        event = entry.event
        return cls(
            owner_id=card.owner_id,
            card=card,
            sequence=entry.sequence,
            policy_id=card.policy_id,
            kind=event.kind.value,
            at=event.at,
            study_date=date.fromordinal(event.day),
            rating=event.rating.value if event.rating else None,
            signal=event.signal.value if event.signal else "",
            latency_ms=event.latency_ms,
            target=event.target,
            data=event.data,
            answer=event.answer,
            state_before=state_before,
            state_after=card.state,
        )


def event_of(row: Any) -> Event:
    """From anything that has a `ReviewEvent`'s fields."""
    return Event(
        kind=Kind(row.kind),
        at=row.at,
        day=row.study_date.toordinal(),
        rating=Rating(row.rating) if row.rating else None,
        signal=Signal(row.signal) if row.signal else None,
        latency_ms=row.latency_ms,
        target=row.target,
        data=row.data,
        answer=row.answer,
    )
