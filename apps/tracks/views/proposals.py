from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from apps.accounts.http import LearnerRequest, posted

from ..access import owned_proposal
from ..forms import ProposalForm
from ..jobs import WORDS_A_RUN
from ..limits import MAX_SUGGESTIONS
from ..models import Proposal
from ..operations.proposals import accept_proposal, prune, suggest_words


@never_cache
def review(request: LearnerRequest, proposal_id: UUID) -> HttpResponse:
    proposal = owned_proposal(request, proposal_id)
    form = ProposalForm(posted(request), proposal=proposal)
    if not form.is_valid():
        context = {"proposal": proposal, "track": proposal.track, "form": form}
        return render(request, "tracks/proposal.html", context)
    chosen = form.cleaned_data
    prune(proposal=proposal, shown=chosen["shown"], kept=chosen["kept"])
    Proposal.objects.filter(pk=proposal.pk).update(guidance=chosen["guidance"])
    proposal.guidance = chosen["guidance"]
    match chosen["action"]:
        case "accept":
            return _accept(request, proposal)
        case "discard":
            proposal.delete()
            return redirect("tracks:vocabulary", proposal.track.uuid)
        case "regenerate" | "more":
            return _suggest(request, proposal, replacing=chosen["action"] == "regenerate")
    return HttpResponse(status=204)


def _suggest(request: LearnerRequest, proposal: Proposal, *, replacing: bool) -> HttpResponse:
    if proposal.suggestions.count() + WORDS_A_RUN > MAX_SUGGESTIONS:
        messages.error(
            request, f"A list holds {MAX_SUGGESTIONS} suggestions. Accept it, then ask for more."
        )
    else:
        before = proposal.suggestions.count()
        suggest_words(proposal=proposal, now=timezone.now(), replacing=replacing)
        if proposal.run is None and proposal.suggestions.count() == before:
            messages.info(request, "The dictionary has no more words for this.")
    return redirect(proposal)


def _accept(request: LearnerRequest, proposal: Proposal) -> HttpResponse:
    if not proposal.suggestions.filter(pruned=False).exists():
        messages.error(request, "Tick at least one word to keep.")
        return redirect(proposal)
    return redirect(accept_proposal(proposal=proposal, now=timezone.now()))
