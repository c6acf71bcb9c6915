from datetime import date, datetime
from typing import Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.search.models import SavedSearch

from ..models import Exam
from ..operations import change_settings
from .subjects import keep_matches

MAX_EXAMS = 20


class ExamError(Exception):
    """Its text is a sentence for the learner."""


def about(subject: Deck | SavedSearch) -> dict[str, Any]:
    """The lookup of its exam."""
    return {"deck" if isinstance(subject, Deck) else "search": subject}


def set_exam(
    *, learner: Learner, subject: Deck | SavedSearch, day: date, daily_limit: int, now: datetime
) -> Exam:
    """Sets the subject's exam, or changes it."""
    with learner_lock(learner.pk):
        subject = type(subject).objects.get(pk=subject.pk)  # It may have gone meanwhile.
        learner.exams.filter(date__lt=learner.study_date(now)).delete()
        others = learner.exams.exclude(**about(subject))
        if others.filter(deck__bin_entry=None, assignment=None).count() >= MAX_EXAMS:
            raise ExamError(f"You can have up to {MAX_EXAMS} exams at a time.")
        change_settings(learner=learner)  # Exams are found through that row.
        exam, _ = learner.exams.update_or_create(
            **about(subject), defaults={"date": day, "daily_limit": daily_limit, "assignment": None}
        )
        keep_matches(exam, now)
    return exam


def remove_exam(*, exam: Exam) -> None:
    """Its answers stay in the log, as any others do."""
    with learner_lock(exam.owner_id):
        exam.delete()
