"""What a learner does to one card. Each request sets a state, since it may be sent twice."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.outbox import refused
from apps.memory.operations.manual import set_suspended
from apps.memory.operations.marks import bury_card, flag_card, unbury_card
from apps.memory.queries import leitner_of

from ..access import owned_card, owned_card_with_bin
from ..forms.cards import FlagForm, SwitchForm
from ..history import answers_to

ANSWERS_SHOWN = 10


@require_POST
def suspend(request: LearnerRequest, card_id: UUID) -> HttpResponse:
    card, now = owned_card_with_bin(request, card_id), timezone.now()
    form = SwitchForm(request.POST, now=now)
    if not form.is_valid():
        return refused(form.reason)
    on, at = form.cleaned_data["on"], form.cleaned_data["at"]
    set_suspended(learner=request.user, card_id=card.pk, suspended=on, at=at, now=now)
    return HttpResponse(status=204)


@require_POST
def bury(request: LearnerRequest, card_id: UUID) -> HttpResponse:
    card, now = owned_card_with_bin(request, card_id), timezone.now()
    form = SwitchForm(request.POST, now=now)
    if not form.is_valid():
        return refused(form.reason)
    at = form.cleaned_data["at"]
    if form.cleaned_data["on"]:
        bury_card(learner=request.user, card_id=card.pk, at=at or now)
    else:
        unbury_card(learner=request.user, card_id=card.pk, at=at)
    return HttpResponse(status=204)


@require_POST
def flag(request: LearnerRequest, card_id: UUID) -> HttpResponse:
    card = owned_card_with_bin(request, card_id)
    form = FlagForm(request.POST, now=timezone.now())
    if not form.is_valid():
        return refused(form.reason)
    flag_card(learner=request.user, card_id=card.pk, flag=form.cleaned_data["flag"])
    return HttpResponse(status=204)


@require_GET
def history(request: LearnerRequest, card_id: UUID) -> HttpResponse:
    """A panel for the player. It can be opened before the answer is shown, so has neither side."""
    card = owned_card_with_bin(request, card_id)
    answers = answers_to(card)
    context = {
        "card": card,
        "answers": answers[:ANSWERS_SHOWN],
        "earlier": len(answers[ANSWERS_SHOWN:]),
        "last_box": leitner_of(request.user).boxes,
        "today": request.user.study_date(timezone.now()),
    }
    return render(request, "library/_card_history.html", context)


@require_POST
def change(request: LearnerRequest, card_id: UUID) -> HttpResponse:
    """The form under a card on its item's page."""
    card = owned_card(request, card_id)
    form = FlagForm(request.POST, now=timezone.now())
    if "unbury" in request.POST:
        unbury_card(learner=request.user, card_id=card.pk)
        messages.success(request, "Unburied.")
    elif form.is_valid():
        flag_card(learner=request.user, card_id=card.pk, flag=form.cleaned_data["flag"])
        messages.success(request, "Flagged." if form.cleaned_data["flag"] else "Flag removed.")
    else:
        messages.error(request, "Choose a flag from the list.")
    return redirect("library:item", card.item.uuid)
