from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.content import tree
from apps.content.access import owned_deck

from ..forms import ShareForm
from ..models import Team
from ..operations import reset_link, share_deck
from ..queries import shared_above, teaching

OUTCOMES = {
    "private": "It is private. Copies already made stay with their learners.",
    "team": "It is shared. Members find it in their Library.",
    "public": "Anyone with the link can now read and copy it.",
}


def share(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = owned_deck(request, deck_id)
    form = ShareForm(posted(request), deck=deck)
    if form.is_valid():
        audience = form.cleaned_data["audience"]
        teams, alone = form.cleaned_data["teams"], form.cleaned_data["alone"]
        share_deck(deck=deck, public=audience == "public", teams=teams, alone=alone)
        is_exposed = audience == "private" and shared_above(deck)
        messages.success(
            request, "It has no share of its own." if is_exposed else OUTCOMES[audience]
        )
        return redirect("classes:share", deck_id)
    link = deck.shares.filter(membership=None).first()
    context = {"deck": deck, "form": form, "link": link, "shared_above": shared_above(deck)}
    assigned = Team.objects.filter(memberships__assignments__deck__in=[deck, *tree.above(deck)])
    context |= {"assigned_to": assigned.distinct(), "teaching": teaching(request.user)}
    return render(request, "classes/share.html", context)


@require_POST
def reset(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    reset_link(deck=owned_deck(request, deck_id))
    messages.success(request, "The old link no longer works.")
    return redirect("classes:share", deck_id)
