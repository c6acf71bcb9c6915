from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from apps.accounts.http import LearnerRequest
from apps.content import tree
from apps.content.access import owned_word_deck
from apps.content.models import Deck
from apps.jobs.models import Job
from apps.memory.jobs import Reschedule
from apps.memory.operations.policies import set_deck_policy
from apps.memory.queries import policy_of

from ..estimates import Estimate, estimates, sample_of
from ..forms.scheduler import SchedulerForm


def choose(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    """HTMX asks what the form's fields would bring, which takes a moment. A POST applies them."""
    deck, now = owned_word_deck(request, deck_id), timezone.now()
    form = SchedulerForm(request.POST or request.GET or None, deck=deck)
    if request.POST and form.is_valid():
        name = form.cleaned_data["scheduler"]
        set_deck_policy(deck=deck, scheduler=name, now=now, **form.options(name))
        return redirect("library:moving", deck.uuid)

    if request.htmx and not form.errors:
        today = request.user.study_day(now)
        found = estimates(sample_of(deck, now), form.schedulers(), today=today)
    else:
        found = [Estimate(scheduler()) for scheduler in form.offered]
    context = {"deck": deck, "form": form, "estimates": found}
    if request.htmx:
        return render(request, "library/_estimates.html", context)
    more = {"job": _rescheduling(deck), "has_decks_inside": tree.beneath(deck).exists()}
    return render(request, "library/scheduler.html", context | more)


def moving(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    """Leads to the job that is moving the deck's cards or, once they have moved, to the deck."""
    deck = owned_word_deck(request, deck_id)
    if job := _rescheduling(deck):
        return redirect(job)
    messages.success(request, f"Saved. This deck uses {policy_of(deck)}.")
    return redirect("library:deck", deck.uuid)


def _rescheduling(deck: Deck) -> Job | None:
    return Job.objects.of(Reschedule).about(deck).outstanding().first()
