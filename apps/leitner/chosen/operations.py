import json
from datetime import datetime
from uuid import NAMESPACE_OID, UUID, uuid5

from apps.practice.card_sets import OPTION, CardSet
from apps.practice.models import Session

from ..operations import open_session
from ..planners.decks import Cram, Extent, Practise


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


def reference_of(card_set: CardSet, extent: Extent) -> UUID:
    return uuid5(NAMESPACE_OID, json.dumps([extent, card_set.fields]))
