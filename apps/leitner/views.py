from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.access import owned_deck

from .forms import CatchUpForm, ReviewSettingsForm, StartForm
from .operations import open_session, plan_catch_up
from .planners.decks import Cram, Practise
from .planners.review import DailyReview, Mode


@require_POST
def review(request: LearnerRequest) -> HttpResponse:
    options = {"mode": Mode.USUAL.value} | StartForm(request.POST).chosen("mode", "ask_by")
    now = timezone.now()
    return redirect(
        open_session(learner=request.user, kind=DailyReview.kind, options=options, now=now)
    )


@require_POST
def practise(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    return _open_deck(request, deck_id, Practise.kind)


@require_POST
def cram(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    return _open_deck(request, deck_id, Cram.kind)


def _open_deck(request: LearnerRequest, deck_id: UUID, kind: str) -> HttpResponse:
    deck, now = owned_deck(request, deck_id), timezone.now()
    options = StartForm(request.POST).chosen("ask_by")
    return redirect(
        open_session(learner=request.user, kind=kind, deck=deck, options=options, now=now)
    )


@require_POST
def catch_up(request: LearnerRequest) -> HttpResponse:
    form = CatchUpForm(request.POST)
    if form.is_valid():
        plan_catch_up(learner=request.user, days=form.cleaned_data["days"], now=timezone.now())
    return redirect("/")


@locks_itself
def review_settings(request: LearnerRequest) -> HttpResponse:
    form = ReviewSettingsForm(request.user, posted(request))
    if not form.is_valid():
        return render(request, "leitner/settings.html", {"form": form})
    form.apply(timezone.now())
    messages.success(request, "Your review settings are saved.")
    return redirect("accounts:settings")
