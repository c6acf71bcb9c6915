"""Changes whose ids are those of cards."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from itertools import count
from math import gcd
from typing import ClassVar

from django.utils.dateformat import format as format_date

from apps.accounts.models import Learner
from apps.content.wording import counted
from apps.memory.operations import manual

from .base import Change, Counts

GOLDEN_RATIO = 0.618


class CardChange(Change):
    noun = "question"
    operation: ClassVar[Callable[..., int]]
    did: ClassVar[str]

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        cards = learner.cards.filter(id__in=ids)
        counts["changed"] += type(self).operation(learner=learner, cards=cards, now=now)

    def describe(self, counts: Counts) -> str:
        return f"{self.did} {counted(counts['changed'], 'question')}."


class Suspend(CardChange):
    title, did, operation = "Suspending", "Suspended", manual.suspend_cards


class Resume(CardChange):
    title, did, operation = "Resuming", "Resumed", manual.resume_cards


class Revive(CardChange):
    title, did, operation = "Bringing back", "Brought back", manual.revive_cards


class Reset(CardChange):
    title, did, operation = "Resetting", "Reset", manual.reset_cards


@dataclass(frozen=True)
class SetFlag(Change):
    title, noun, batch_size = "Flagging", "question", 5000

    flag: int

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        cards = learner.cards.filter(id__in=ids).exclude(flag=self.flag)
        counts["changed"] += cards.update(flag=self.flag)

    def describe(self, counts: Counts) -> str:
        did = "Flagged" if self.flag else "Took the flag off"
        return f"{did} {counted(counts['changed'], 'question')}."


@dataclass(frozen=True)
class SetDue(Change):
    """Each card is given a day a fixed stride after the one before, wrapping round the range.

    That evens the load, parts an item's cards, and spreads even a few cards over a long range.
    """

    title, noun = "Setting the due date of", "question"

    first_day: int
    last_day: int

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        cards, span = learner.cards.filter(id__in=ids), self.last_day - self.first_day + 1
        stride = next(each for each in count(round(span * GOLDEN_RATIO)) if gcd(each, span) == 1)
        days = (self.first_day + turn * stride % span for turn in count(counts["changed"]))
        changed = manual.set_due_days(learner=learner, cards=cards, days=days, now=now)
        counts.update(changed=changed, suspended=cards.count() - changed)

    def describe(self, counts: Counts) -> str:
        first, last = _written(self.first_day), _written(self.last_day)
        when = f"on {first}" if first == last else f"between {first} and {last}"
        text = f"Made {counted(counts['changed'], 'question')} due {when}."
        if counts["suspended"]:
            text += f" Left {counted(counts['suspended'], 'suspended question')}."
        return text


def _written(day: int) -> str:
    return format_date(date.fromordinal(day), "j M Y")
