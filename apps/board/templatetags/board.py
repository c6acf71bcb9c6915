from typing import Any

from django import template
from django.template import RequestContext
from django.utils import timezone

from apps.leitner.models import settings_of
from apps.practice.models import Session

from ..models import Reminder
from ..outlook import Outlook
from ..streaks import streak_of
from ..study.ending import ending_of
from ..study.plan import plan_for
from ..study.sitting import Sitting

OFFERED_FOR_SESSIONS = 10

register = template.Library()


@register.simple_tag(takes_context=True)
def after_session(context: RequestContext, session: Session) -> dict[str, Any]:
    """The next part of its sitting or, with none, how the day stands."""
    learner, now = session.owner, timezone.now()
    day = learner.study_day(now)
    sitting = Sitting.kept_in(context.request.session, day)
    sitting = sitting if sitting and sitting.holds(session) else None
    plan = plan_for(Outlook(learner, now))
    if sitting and (coming := sitting.next_part(plan, learner)):
        part, at_most = coming
        return {"waiting": plan.count, "part": part, "count": at_most or part.count}
    ids = sitting.sessions.values() if sitting else [str(session.uuid)]
    is_new = not learner.sessions.order_by()[OFFERED_FOR_SESSIONS:].exists()
    return {
        "waiting": plan.count,
        "ending": ending_of(learner, ids, began_on=learner.study_day(session.started_at), day=day),
        "streak": streak_of(learner, settings_of(learner), day),
        "offers_reminder": is_new and not Reminder.objects.filter(owner=learner).exists(),
    }
