"""Taking the answer to a question that was issued in a batch."""

from datetime import datetime
from typing import Any

from django.core.signing import BadSignature

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.models import Card

from ..batches import exercise_of
from ..exercises.base import Answer
from ..forms import TicketForm
from ..models import Attempt, Session
from ..registry import batch_planners
from .answers import InvalidAnswer, cleaned, submit_answer


def answer_ticket(*, learner: Learner, answer: Answer, now: datetime) -> Attempt:
    """As `submit_answer`. A session that began with no signal is made by its first answer."""
    fields = cleaned(TicketForm(answer))
    with learner_lock(learner.pk):
        began = min(fields["answered_at"] or now, now)
        session = session_named(learner, fields, began)
        try:
            exercise = exercise_of(fields["ticket"], session, now)
        except BadSignature:
            raise InvalidAnswer("This server did not ask you that question.") from None
        except Card.DoesNotExist:
            raise InvalidAnswer("Its card has been emptied from the bin.") from None
        if session.pk is None:
            session.started_at = max(began, exercise.shown_at)
            session.save()
        return submit_answer(
            exercise=exercise, answer=answer, now=now, own_verdict=fields["verdict"]
        )


def session_named(learner: Learner, fields: dict[str, Any], began: datetime) -> Session:
    """From a `SessionForm`. It is unsaved if the server has not heard of it."""
    uuid, kind = fields["session"], fields["kind"]
    if kind not in batch_planners():
        raise InvalidAnswer("Mnemo has no such way of studying.")
    session = Session.objects.filter(uuid=uuid).first() or Session(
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
