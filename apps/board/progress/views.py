from datetime import date
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from apps.accounts.http import LearnerRequest
from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.content.outline import outline_of
from apps.content.queries import word_decks
from apps.leitner.days_off.load import coming_load
from apps.leitner.days_off.queries import calendar_of
from apps.leitner.models import settings_of
from apps.memory import statistics
from apps.memory.fitting.status import TESTS_A_FIT, fit_status

from . import charts
from .forms import ProgressForm
from .weeks import in_weeks, period

DAYS_AHEAD = 30
HARDEST_ITEMS = 10


@require_GET
def progress(request: LearnerRequest) -> HttpResponse:
    form = ProgressForm(request.GET)
    if not form.is_valid():
        raise Http404
    learner, deck_id = request.user, form.cleaned_data["deck"]
    deck = get_object_or_404(word_decks(learner), uuid=deck_id) if deck_id else None
    today, back = learner.study_date(timezone.now()), form.cleaned_data["back"] or 0
    context = {
        "decks": outline_of(learner.pk).values(),
        "deck": deck,
        "back": back,
        "fit": fit_status(learner),
        "tests_a_fit": TESTS_A_FIT,
        **_history(learner, deck, period(today, back=back)),
        **_outlook(learner, deck, today.toordinal()),
    }
    return render(request, "board/progress/page.html", context)


def _history(learner: Learner, deck: Deck | None, days: range) -> dict[str, Any]:
    weeks = in_weeks(statistics.daily_totals(learner, days, deck))
    return {
        "first_date": date.fromordinal(days[0]),
        "last_date": date.fromordinal(days[-1]),
        "has_earlier": statistics.has_answers_before(learner, days[0], deck),
        "weeks": [week for week in reversed(weeks) if week.days_studied],
        "totals": sum((week.totals for week in weeks), statistics.Totals()),
        "days_studied": sum(week.days_studied for week in weeks),
        "calendar": charts.calendar(weeks),
        "retention": charts.retention(weeks),
        "hardest": statistics.hardest_items(learner, days, deck, limit=HARDEST_ITEMS),
    }


def _outlook(learner: Learner, deck: Deck | None, today: int) -> dict[str, Any]:
    calendar = calendar_of(settings_of(learner), today)
    load = coming_load(learner, calendar, range(today, today + DAYS_AHEAD), deck)
    return {
        "has_breaks": not calendar.is_plain,
        "overdue": load.overdue,
        "coming": sum(load.by_day.values()),
        "load": charts.load(load.by_day),
    }
