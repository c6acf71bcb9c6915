from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest
from apps.content.messages import say_binned

from ..access import owned_mending
from ..operations import faulty


@require_POST
def rewrite(request: LearnerRequest, intervention_id: UUID) -> HttpResponse:
    intervention = owned_mending(request, intervention_id)
    faulty.request_rewrite(intervention=intervention, now=timezone.now())
    return redirect(intervention.episode)


@require_POST
def put_back(request: LearnerRequest, intervention_id: UUID) -> HttpResponse:
    intervention, rewritten = owned_mending(request, intervention_id), "rewritten" in request.POST
    faulty.put_back(intervention=intervention, rewritten=rewritten, now=timezone.now())
    messages.success(request, "It is back in your reviews.")
    return redirect("remediation:mistakes")


@require_POST
def discard(request: LearnerRequest, intervention_id: UUID) -> HttpResponse:
    entry = faulty.discard(intervention=owned_mending(request, intervention_id), now=timezone.now())
    say_binned(request, "It is in the bin.", entry)
    return redirect("remediation:mistakes")
