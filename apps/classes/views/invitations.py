from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import learner_lock
from apps.accounts.sign_ups import keep_invitation, may_sign_up

from ..access import inviting_team, owned_team
from ..operations import TeamLimitError, join_team, reset_invitation
from ..queries import teams_of
from ..strangers import ask_who_they_are, has_asked


@login_not_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    team, visitor, now = inviting_team(token), request.user, timezone.now()
    asked = has_asked(request)
    if not visitor.is_authenticated:
        keep_invitation(request, token)
        if asked:
            return ask_who_they_are(request)
    elif teams_of(visitor).contains(team):
        return redirect(team)
    elif asked:
        try:
            with learner_lock(visitor.pk):  # After logging in, this is a GET.
                join_team(team=team, learner=visitor, now=now)
        except TeamLimitError as error:
            messages.error(request, str(error))
        else:
            messages.success(request, f"You have joined {team}.")
            return redirect(team)
    context = {"team": team, "may_sign_up": may_sign_up(request)}
    return render(request, "classes/join.html", context)


@require_POST
def reset(request: LearnerRequest, team_id: UUID) -> HttpResponse:
    team = owned_team(request, team_id)
    reset_invitation(team=team)
    messages.success(request, "The old invitation link no longer works.")
    return redirect(team)
