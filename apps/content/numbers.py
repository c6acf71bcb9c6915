"""Items' numbers, which are what Anki calls note ids: milliseconds at creation, and growing."""

from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MAX_NUMBER = 2**53 - 1
"""The largest that JavaScript reads exactly."""
MAX_WANTED_NUMBER = MAX_NUMBER // 2
"""An imported number leaves room for those that follow it."""


def number_after(highest: int, created_at: datetime) -> int:
    return max(highest + 1, (created_at - EPOCH) // timedelta(milliseconds=1))
