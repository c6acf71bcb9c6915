"""Taking the answer to a question that was issued in a batch."""

from datetime import datetime
from typing import Any

from django.core.signing import BadSignature

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.accounts.prepared import prepared_statements
from apps.content.models import Deck
from apps.memory.models import Card
from apps.memory.queries import merged_card

from ..batches import exercise_of
from ..exercises.base import Answer
from ..forms import TicketForm
from ..models import Attempt, Session
from ..registry import batch_planners
from .answers import InvalidAnswer, cleaned, take_answer

_CARDS = Card.with_bin.select_related("policy")


@prepared_statements()
def answer_ticket(*, learner: Learner, answer: Answer, now: datetime) -> Attempt:
    """As `submit_answer`. A session that began with no signal is made by its first answer."""
    fields = cleaned(TicketForm(answer))
    began = min(fields["answered_at"] or now, now)
    # What an answer does not change is read first: on SQLite, everyone waits for this lock.
    session = session_named(learner, fields, began)
    try:
        exercise, card_uuid = exercise_of(fields["ticket"], session, now)
    except BadSignature:
        raise InvalidAnswer("This server did not ask you that question.") from None
    cards = _CARDS.filter(uuid=card_uuid)
    with learner_lock(learner.pk):
        exercise.card = next(
            (card for card in cards if card.owner_id == learner.pk), None
        ) or merged_card(learner, card_uuid)
        if exercise.card is None:
            raise InvalidAnswer("Its card has been emptied from the bin.")
        if session.pk is None:
            exercise.session = _saved(learner, fields, max(began, exercise.shown_at))
        return take_answer(exercise, answer, fields, now, fields["verdict"], held=exercise.card)


def _saved(learner: Learner, fields: dict[str, Any], began: datetime) -> Session:
    session = session_named(learner, fields, began)
    if session.pk is None:
        session.save()
    return session


def session_named(learner: Learner, fields: dict[str, Any], began: datetime) -> Session:
    """From a `SessionForm`. It is unsaved if the server has not heard of it."""
    uuid, kind = fields["session"], fields["kind"]
    if kind not in batch_planners():
        raise InvalidAnswer("Mnemo has no such way of studying.")
    session = next(iter(Session.objects.filter(uuid=uuid)), None) or Session(
        uuid=uuid,
        owner=learner,
        kind=kind,
        deck=Deck.with_bin.filter(owner=learner, uuid=fields["deck"]).first(),
        moves_cards=batch_planners()[kind].moves_cards,
        started_at=began,
    )
    if (session.owner_id, session.kind) != (learner.pk, kind):
        raise InvalidAnswer("It names another session.")
    session.owner = learner
    return session
