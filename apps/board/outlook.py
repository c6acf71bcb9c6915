from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from apps.accounts.models import Learner
from apps.classes.assignments.delivery import deliver
from apps.leitner.daily import DailyWorkload
from apps.leitner.intake import Intake
from apps.lessons.study.queries import LessonProgress, lesson_progress
from apps.tracks.overview import Overview, overviews


class Outlook:
    """A learner's figures at one moment. Today and its toasts share them, and so ask once."""

    def __init__(self, learner: Learner, now: datetime) -> None:
        self.learner = learner
        self.now = now
        self.assignments = deliver(learner, now)  # First, since it adds cards.
        self.workload = DailyWorkload(learner, now)

    @cached_property
    def intake(self) -> Intake:
        return Intake(self.workload)

    @cached_property
    def tracks(self) -> list[Overview]:
        return overviews(self.learner, self.now)

    @cached_property
    def lessons(self) -> Mapping[int, LessonProgress]:
        return lesson_progress(self.learner, self.now)
