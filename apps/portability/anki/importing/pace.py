from math import ceil

from apps.accounts.models import Learner
from apps.leitner.models import MAX_DAILY_CARDS, settings_of

from ..reading.collection import Collection

DAYS_COUNTED = 30


def fitting_limit(owner: Learner, collection: Collection) -> int | None:
    """A daily limit that covers nine in ten recent days of study, if the learner's does not."""
    counts = sorted(collection.cards_a_day(DAYS_COUNTED)) or [0]
    busy_day = counts[ceil(0.9 * len(counts)) - 1]
    settings = settings_of(owner)
    limit = min(ceil(busy_day / 10) * 10, MAX_DAILY_CARDS)
    return limit if limit > settings.daily_limit else None
