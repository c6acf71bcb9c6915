from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.sign_ups import may_sign_up

from .access import owned_activity
from .models import Activity
from .operations import consume, visit_board
from .outlook import Outlook
from .queries import deck_shelf
from .streaks import streak_of
from .study.plan import plan_for
from .study.sitting import SHORT_MINUTES


@login_not_required
@never_cache
@require_GET
def today(request: LearnerRequest) -> HttpResponse:
    if request.user.pk is None:
        return render(request, "board/landing.html", {"may_sign_up": may_sign_up(request)})
    outlook = Outlook(request.user, timezone.now())
    board, workload = visit_board(outlook=outlook), outlook.workload
    context = {
        "date": request.user.study_date(outlook.now),
        "toasts": board.activities.filter(state=Activity.State.TOASTED).order_by("id"),
        "workload": workload,
        "all_work": outlook.assignments,
        "has_test": any(w.assignment.is_test and not w.is_done for w in outlook.assignments),
        "exams": [share for share in workload.shares if not share.exam.assignment],
        "intake": outlook.intake,
        "plan": plan_for(outlook),
        "short_minutes": SHORT_MINUTES,
        "streak": streak_of(request.user, workload.settings, workload.day),
        "tracks": outlook.tracks,
        "lessons": outlook.lessons,
        "decks": deck_shelf(workload.plain),
    }
    return render(request, "board/today.html", context)


@require_POST
def dismiss(request: LearnerRequest, activity_id: UUID) -> HttpResponse:
    activity = owned_activity(request, activity_id)
    consume(activities=Activity.objects.filter(pk=activity.pk), now=timezone.now())
    return HttpResponse()
