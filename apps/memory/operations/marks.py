"""Flagging and burying. No schedule depends on either, so neither is logged."""

from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..models import Card


def flag_card(*, learner: Learner, card_id: int, flag: int) -> None:
    with learner_lock(learner.pk):
        Card.with_bin.filter(owner=learner, pk=card_id).update(flag=flag)


def bury_card(*, learner: Learner, card_id: int, at: datetime) -> None:
    """Until the study day after `at`. A request that arrives late shortens no newer burial."""
    until = learner.study_day(at) + 1
    with learner_lock(learner.pk):
        card = Card.with_bin.filter(owner=learner, pk=card_id)
        card.exclude(buried_until__gte=until).update(buried_until=until)


def unbury_card(*, learner: Learner, card_id: int, at: datetime | None = None) -> None:
    """Given `at`, when the learner asked, a burial from a later day stays."""
    with learner_lock(learner.pk):
        card = Card.with_bin.filter(owner=learner, pk=card_id)
        if at:
            card = card.filter(buried_until__lte=learner.study_day(at) + 1)
        card.update(buried_until=None)
