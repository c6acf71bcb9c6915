from math import ceil

from apps.accounts.models import Learner
from apps.leitner.models import MAX_DAILY_CARDS, settings_of

from ..reading.collection import Collection

DAYS_COUNTED = 30


def pace_of(collection: Collection) -> int:
    """A number of cards that covers nine in ten recent days of study."""
    counts = sorted(collection.cards_a_day(DAYS_COUNTED)) or [0]
    return counts[ceil(0.9 * len(counts)) - 1]


def fitting_limit(owner: Learner, pace: int) -> int | None:
    """A daily limit that allows that pace, if the learner's does not."""
    limit = min(ceil(pace / 10) * 10, MAX_DAILY_CARDS)
    return limit if limit > settings_of(owner).daily_limit else None
