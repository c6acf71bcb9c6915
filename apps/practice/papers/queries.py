from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Prefetch

from apps.accounts.models import Learner
from apps.memory.sides import sides_of

from ..figures import Figures
from ..models import Attempt, Exercise, Judgement, Session, Verdict
from .planner import PracticeTest

MAX_PAPERS_LISTED = 5


@dataclass(frozen=True)
class Score:
    figures: Figures
    """A blank tests no card, but it costs its mark, and so is among the wrong."""
    blank: int

    @classmethod
    def of(cls, verdicts: Iterable[str]) -> "Score":
        verdicts = list(verdicts)
        blank = verdicts.count(Verdict.NOT_TESTED)
        return cls(Figures.of(verdicts) + Figures(wrong=blank), blank)


@dataclass(frozen=True)
class Marked:
    exercise: Exercise
    judgement: Judgement

    @property
    def given(self) -> str:
        return str(self.exercise.attempt.feedback.get("given", ""))

    @property
    def is_edited(self) -> bool:
        sides, content = sides_of(self.exercise.asked), self.exercise.content
        shown = (content["prompt"]["text"], content["answer"]["text"])
        return (sides.prompt.text, sides.answer.text) != shown


def open_questions(session: Session, *, limit: int | None = None) -> list[Exercise]:
    """Less those whose cards have been deleted since it was set."""
    exercises = session.exercises.open().filter(card__isnull=False, card__bin_entry=None)
    return list(exercises.order_by("position")[:limit])


def marked_questions(session: Session) -> list[Marked]:
    standing = Judgement.objects.filter(superseded=False).select_related("card__item")
    exercises = (
        session.exercises.filter(attempt__undone=False, card__isnull=False)
        .select_related("attempt", "card__item")
        .prefetch_related(Prefetch("attempt__judgements", standing))
        .order_by("position")
    )
    return [Marked(each, one) for each in exercises for one in each.attempt.judgements.all()]


def scores_of(sessions: Iterable[Session]) -> dict[int, Score]:
    """By session id."""
    answers = Attempt.objects.filter(exercise__session__in=sessions, undone=False)
    verdicts = defaultdict(list)
    for session_id, verdict in answers.values_list("exercise__session", "verdict"):
        verdicts[session_id].append(verdict)
    return {session_id: Score.of(each) for session_id, each in verdicts.items()}


def latest_papers(learner: Learner) -> list[tuple[Session, str, Score | None]]:
    papers = learner.sessions.filter(kind=PracticeTest.kind).select_related("deck")
    latest = list(papers.order_by("-id")[:MAX_PAPERS_LISTED])
    scores = scores_of(latest)
    return [(each, PracticeTest().title(each), scores.get(each.pk)) for each in latest]
