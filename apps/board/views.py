from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.leitner.intake import Intake

from .access import owned_activity
from .models import Activity
from .operations import consume, visit_board
from .outlook import Outlook
from .queries import deck_shelf


@never_cache
@require_GET
def today(request: LearnerRequest) -> HttpResponse:
    outlook = Outlook(request.user, timezone.now())
    board, workload = visit_board(outlook=outlook), outlook.workload
    context = {
        "date": request.user.study_date(outlook.now),
        "toasts": board.activities.filter(state=Activity.State.TOASTED).order_by("id"),
        "workload": workload,
        "all_work": outlook.assignments,
        "exams": [share for share in workload.shares if not share.exam.assignment],
        "intake": Intake(workload),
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
