from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import learner_lock, locks_itself
from apps.content.access import owned_deck
from apps.content.models import Deck
from apps.search.access import owned_search
from apps.search.errors import SearchError
from apps.search.limits import MAX_NAME_LENGTH
from apps.search.models import SavedSearch
from apps.search.operations import save_search

from ..access import owned_exam
from ..models import EXAM_CARDS_PER_DAY, Exam, settings_of
from . import operations
from .addresses import page_address
from .forms import ExamForm
from .readiness import readiness_of
from .shares import coming_exams


@locks_itself
def deck_exam(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    return _edit(request, owned_deck(request, deck_id))


@locks_itself
def search_exam(request: LearnerRequest, search_id: UUID) -> HttpResponse:
    return _edit(request, owned_search(request, search_id))


@locks_itself
def new_exam(request: LearnerRequest) -> HttpResponse:
    """Saves a search and sets its exam, in one step."""
    query = request.GET.get("q", "").replace("\0", "").strip()
    if not query:
        return redirect("library:items")
    saved = request.user.saved_searches.filter(query=query).first()
    return _edit(request, saved or SavedSearch(owner=request.user, query=query))


def _edit(request: LearnerRequest, subject: Deck | SavedSearch) -> HttpResponse:
    learner, now = request.user, timezone.now()
    exams = coming_exams(learner, learner.study_day(now))
    exam = exams.filter(**operations.about(subject)).first() if subject.pk else None
    initial = _initial(request, subject, exam)
    form = ExamForm(posted(request), today=learner.study_date(now), initial=initial)
    if form.is_valid():
        try:
            exam = _save(request, subject, form.cleaned_data, now)
        except (operations.ExamError, SearchError) as error:
            form.add_error(None, str(error))
        else:
            readiness_of(exam, now)
            messages.success(request, "The exam date is saved.")
            return redirect(page_address(subject))
    context = {"form": form, "exam": exam, "subject": subject, "back": page_address(subject)}
    return render(request, "leitner/exams/form.html", context)


def _initial(
    request: LearnerRequest, subject: Deck | SavedSearch, exam: Exam | None
) -> dict[str, Any]:
    """A link may suggest a limit."""
    if exam:
        return {"date": exam.date, "daily_limit": request.GET.get("daily_limit", exam.daily_limit)}
    limit = {"daily_limit": max(EXAM_CARDS_PER_DAY, settings_of(request.user).daily_limit)}
    if isinstance(subject, SavedSearch) and not subject.pk:
        return limit | {"name": subject.query[:MAX_NAME_LENGTH]}
    return limit


def _save(
    request: LearnerRequest, subject: Deck | SavedSearch, values: dict[str, Any], now: datetime
) -> Exam:
    learner = request.user
    with learner_lock(learner.pk):
        if isinstance(subject, SavedSearch) and not subject.pk:
            subject = save_search(owner=learner, name=values["name"], query=subject.query, now=now)
        return operations.set_exam(
            learner=learner,
            subject=subject,
            day=values["date"],
            daily_limit=values["daily_limit"],
            now=now,
        )


@never_cache
@require_GET
def readiness(request: LearnerRequest, exam_id: UUID) -> HttpResponse:
    exam, now = owned_exam(request, exam_id), timezone.now()
    if exam.date < request.user.study_date(now):
        return HttpResponse()
    shown = exam.stored_plan
    context = {"readiness": readiness_of(exam, now), "exam": exam}
    if request.htmx and shown != exam.stored_plan:
        return HttpResponseClientRefresh()  # Cards have come or gone, so the page's counts are old.
    return render(request, "leitner/exams/_readiness.html", context)


@require_POST
def remove(request: LearnerRequest, exam_id: UUID) -> HttpResponse:
    exam = owned_exam(request, exam_id)
    operations.remove_exam(exam=exam)
    messages.success(request, "The exam date is removed. Its cards are back on their usual days.")
    return redirect(page_address(exam.subject))
