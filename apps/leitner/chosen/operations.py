from datetime import datetime

from apps.practice.card_sets import OPTION, CardSet
from apps.practice.models import Session

from ..operations import open_session
from ..planners.decks import Cram, Extent, Practise
from .queries import reference_of


def study_set(*, card_set: CardSet, extent: Extent, ask_by: str, now: datetime) -> Session:
    """Starts on the set, or carries on with today's session on as much of the same one."""
    return open_session(
        learner=card_set.learner,
        kind=Cram.kind if extent == Extent.CRAM else Practise.kind,
        deck=card_set.deck,
        reference=reference_of(card_set, extent),
        options={OPTION: card_set.fields, "extent": extent.value, "ask_by": ask_by},
        now=now,
    )
