"""A sentence that has the learner produce one point of grammar, for a session of any kind."""

from collections.abc import Sequence
from datetime import datetime

from apps.practice.models import Session
from apps.practice.planning import Plan, Waiting
from apps.tracks.bundles import Sentence
from apps.tracks.models import Track
from apps.tracks.queries import FactorNeed

from .exercises import plan_of
from .models import UpcomingSentence
from .planners import Options, waiting_for
from .sentences.built_in import Stock
from .sentences.written import as_written, order_for, own_language
from .translations import Aim


def plan_check(
    *,
    session: Session,
    stock: Stock,
    factor: FactorNeed,
    sentences: Sequence[Sentence],
    now: datetime,
) -> Plan | Waiting | None:
    """The first of `sentences` that is not flagged. They pair with English, so a learner whom a
    model asks in another language gets a new sentence from it.
    """
    track, usable = stock.track, stock.unflagged(sentences)
    if not Options(**session.options).uses_model or own_language(track).partition("-")[0] == "en":
        return plan_of(stock.gapped(usable[0], factor)) if usable else None
    upcoming = _ordered(session, track, factor, now)
    if not upcoming.run.succeeded:
        return waiting_for(upcoming, has_built_in=bool(usable))
    translation = as_written(upcoming, track)
    upcoming.delete()
    return plan_of(translation)


def _ordered(session: Session, track: Track, factor: FactorNeed, now: datetime) -> UpcomingSentence:
    aim = Aim.at(track, factor, None, [], into_target=True)
    upcoming = UpcomingSentence.objects.filter(session=session).first()
    if upcoming and Aim.model_validate(upcoming.aim) == aim:
        return upcoming
    UpcomingSentence.objects.filter(session=session).delete()
    built_in = [sentence.translation for sentence in factor.factor.sentences]
    return order_for(aim, session=session, track=track, avoid=built_in, now=now)
