from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.content.messages import say_binned
from apps.notes.rendering.errors import RenderError

from ...access import owned_conflict
from ..syncing.notes import NoteReader
from .operations import Choice, settle
from .queries import Question, open_conflicts

CONFLICTS_PER_PAGE = 10


@require_GET
def show_conflicts(request: LearnerRequest) -> HttpResponse:
    conflicts = open_conflicts(request.user).select_related("item__note")
    page, reader = (
        Paginator(conflicts, CONFLICTS_PER_PAGE).get_page(request.GET.get("page")),
        NoteReader(),
    )
    questions = [Question.of(conflict, reader) for conflict in page]
    return render(request, "portability/conflicts.html", {"page": page, "questions": questions})


@require_POST
def choose(request: LearnerRequest, conflict_id: UUID) -> HttpResponse:
    conflict, choice = owned_conflict(request, conflict_id), request.POST.get("choice", "")
    if choice not in list(Choice):
        messages.error(request, "Choose which to keep.")
        return redirect("portability:conflicts")
    try:
        removal = settle(conflict=conflict, choice=Choice(choice), now=timezone.now())
    except RenderError as error:
        messages.error(request, str(error))
    else:
        if removal:
            say_binned(
                request, "Saved. Each question that it no longer makes is in the bin.", removal
            )
        else:
            messages.success(request, "Saved.")
    return redirect("portability:conflicts")
