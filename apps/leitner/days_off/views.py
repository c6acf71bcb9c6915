from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, own_page, posted

from .. import access
from ..models import settings_of
from ..operations import change_settings
from . import operations
from .forms import HolidayForm, WeekdaysForm


def days_off(request: LearnerRequest) -> HttpResponse:
    now = timezone.now()
    form = HolidayForm(posted(request), today=request.user.study_date(now))
    if form.is_valid():
        try:
            operations.add_holiday(learner=request.user, **form.cleaned_data, now=now)
        except operations.HolidayError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "Your holiday is saved.")
            return redirect("leitner:days_off")
    return _page(request, holiday_form=form)


@require_POST
def weekdays(request: LearnerRequest) -> HttpResponse:
    form = WeekdaysForm(request.POST, weekdays=settings_of(request.user).weekdays)
    if not form.is_valid():
        return _page(request, weekdays_form=form)
    change_settings(learner=request.user, weekdays=form.weekdays)
    messages.success(request, "Your week is saved.")
    return redirect("leitner:days_off")


@require_POST
def end_holiday(request: LearnerRequest, holiday_id: UUID) -> HttpResponse:
    operations.end_holiday(holiday=access.owned_holiday(request, holiday_id), now=timezone.now())
    return redirect(own_page(request.POST.get("next", "")) or "leitner:days_off")


@require_POST
def study_today(request: LearnerRequest) -> HttpResponse:
    operations.study_today(learner=request.user, now=timezone.now())
    return redirect("/")


def _page(
    request: LearnerRequest,
    *,
    holiday_form: HolidayForm | None = None,
    weekdays_form: WeekdaysForm | None = None,
) -> HttpResponse:
    learner = request.user
    today = learner.study_date(timezone.now())
    context = {
        "today": today,
        "holidays": learner.holidays.filter(last_day__gte=today).order_by("first_day"),
        "holiday_form": holiday_form or HolidayForm(today=today),
        "weekdays_form": weekdays_form or WeekdaysForm(weekdays=settings_of(learner).weekdays),
    }
    return render(request, "leitner/days_off/page.html", context)
