from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from apps.llm.endpoint import model_is_configured
from apps.practice.history import History, history_of
from apps.practice.models import Session
from apps.practice.planning import Plan, Planner, Progress, Waiting
from apps.practice.queries import tally
from apps.tracks.models import Track

from .exercises import Translate, plan_of
from .models import UpcomingSentence
from .sentences.built_in import Stock
from .sentences.choosing import Way
from .sentences.from_pack import next_from_pack
from .sentences.without_model import next_sentence
from .sentences.written import as_written, order_sentence
from .summary import summarise
from .translations import Translation


class Options(BaseModel):
    way: Way = Way.BOTH
    built_in: bool = False
    """Whether the learner chose the bundle's sentences though there is a model."""

    @property
    def uses_model(self) -> bool:
        return model_is_configured() and not self.built_in


class TranslationPlanner(Planner):
    """Test Me. The session's `reference` is its track."""

    kind = "track"
    summary_template = "drills/_summary.html"

    def title(self, session: Session) -> str:
        track = _track_of(session)
        return f"Test Me: {track}" if track else "Test Me"

    def next(self, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
        track, options = _track_of(session), Options(**session.options)
        if track is None:
            return None
        asked = _asked_in(session)
        if not options.uses_model:
            translation = next_sentence(track, asked, options.way, now)
            return plan_of(translation) if translation else None

        def order() -> UpcomingSentence | None:
            return order_sentence(
                session=session, track=track, asked=asked, way=options.way, now=now
            )

        upcoming = UpcomingSentence.objects.filter(session=session).first() or order()
        if upcoming is None:
            return None
        if not upcoming.run.succeeded:
            built_in = upcoming.run.failed and next_sentence(track, asked, options.way, now)
            return waiting_for(upcoming, has_built_in=bool(built_in))
        asked.append(as_written(upcoming, track))
        upcoming.delete()
        if len(history.first_answers) + 1 != session.budget_count:
            order()  # It is written while the learner types.
        return plan_of(asked[-1]) or self.next(session, history, now)

    def expected(self, session: Session, history: History, now: datetime) -> int:
        track, options = _track_of(session), Options(**session.options)
        has_end = (
            track and not options.uses_model and not next_from_pack(track, [], options.way, now)
        )
        if track and has_end and session.budget_count:
            return min(session.budget_count, Stock(track, now).count(options.way))
        return super().expected(session, history, now)

    def progress(self, session: Session, history: History) -> Progress:
        """Counts the sentence on screen, so that the third one says "3 of 10"."""
        if session.budget_seconds is not None:
            return super().progress(session, history)
        number = len(history.first_answers) + bool(history.open_exercise_id)
        return Progress(number, max(session.expected, number))

    def summary(self, session: Session, now: datetime) -> dict[str, Any]:
        track, options = _track_of(session), Options(**session.options)
        if track is None:
            return {}
        has_more = options.uses_model or next_sentence(track, _asked_in(session), options.way, now)
        history = history_of(session)
        # A check on a word is an answer, but no sentence.
        sentences = sum(turn.type == Translate.name for turn in history.turns)
        return {
            "track": track,
            "tally": replace(tally(history), answers=sentences),
            "summary": summarise(session, track, now),
            "ran_out": not has_more,
        }


def waiting_for(upcoming: UpcomingSentence, *, has_built_in: bool) -> Waiting:
    return Waiting("drills/_waiting.html", {"run": upcoming.run, "has_built_in": has_built_in})


def _track_of(session: Session) -> Track | None:
    return (
        session.owner.tracks.filter(uuid=session.reference).first() if session.reference else None
    )


def _asked_in(session: Session) -> list[Translation]:
    exercises = session.exercises.filter(type=Translate.name).order_by("position")
    return [Translation.model_validate(each.content) for each in exercises]


PLANNERS = [TranslationPlanner()]
