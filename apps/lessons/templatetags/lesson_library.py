"""What Today and the Library show of lessons."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils import timezone

from apps.accounts.models import Learner

from ..creation.queries import lessons_of, unfinished_drafts
from ..study.queries import LessonProgress, lesson_progress

register = template.Library()


@register.simple_tag
def lesson_shelf(
    learner: Learner, known: Mapping[int, LessonProgress] | None = None
) -> dict[str, Any]:
    """The context of `lessons/creation/_shelf.html`. Lessons with something due come first."""
    lessons = list(lessons_of(learner))
    drafts = unfinished_drafts(learner).only("owner", "uuid", "name", "file_name", "stage", "run")
    progress = lesson_progress(learner, timezone.now()) if known is None else known
    lessons.sort(key=lambda lesson: not progress[lesson.deck_id].due)
    return {
        "tiles": [(lesson, progress[lesson.deck_id]) for lesson in lessons],
        "drafts": list(drafts),
    }
