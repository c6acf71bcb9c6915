from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest

from ..outlook import Outlook
from .plan import plan_for
from .sitting import SHORT_MINUTES, Sitting


@require_POST
def study(request: LearnerRequest) -> HttpResponse:
    """Begins a sitting or, with `go_on`, its next part."""
    learner, now = request.user, timezone.now()
    day = learner.study_day(now)
    sitting = Sitting.kept_in(request.session, day) if "go_on" in request.POST else None
    seconds = SHORT_MINUTES * 60 if "short" in request.POST else None
    sitting = sitting or Sitting(day=day, seconds=seconds, began_at=now)
    coming = sitting.next_part(plan_for(Outlook(learner, now)), learner)
    if coming is None:
        return redirect("board:today")
    part, at_most = coming
    session = part.start(at_most)
    sitting.sessions[part.key] = str(session.uuid)
    sitting.keep_in(request.session)
    return redirect(session)
