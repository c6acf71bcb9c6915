from typing import Any

from django import template
from django.template.context import Context
from django.utils import timezone

from apps.content.models import Deck
from apps.search.models import SavedSearch

from ..days_off.queries import calendar_of
from ..exams.addresses import form_address, page_address
from ..exams.operations import about
from ..exams.readiness import GOAL_PERCENT, last_readiness
from ..exams.shares import coming_exams, share_of
from ..models import settings_of

register = template.Library()
register.filter(last_readiness)
register.filter("exam_form_address", form_address)
register.filter("exam_page_address", page_address)


@register.inclusion_tag("leitner/exams/_panel.html", takes_context=True)
def exam_panel(
    context: Context, subject: Deck | SavedSearch | None = None, query: str = ""
) -> dict[str, Any]:
    """The exam of a deck, of a lesson's deck, of a saved search, or of a search given as text.

    Where there is none, it is one small button that sets one. It has forms, so put it in none.
    """
    learner, now = context["user"], timezone.now()
    if not subject and not query.strip():
        return {}
    day = learner.study_day(now)
    lookup = about(subject) if subject else {"search__query": query.strip()}
    exam = coming_exams(learner, day).filter(**lookup).first()
    return {
        "share": exam and share_of(exam, calendar_of(settings_of(learner), day), now),
        "form_address": form_address(subject or query),
    }


@register.simple_tag
def exam_goal() -> int:
    return GOAL_PERCENT
