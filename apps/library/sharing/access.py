from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .models import Copy, Membership, Share, Team
from .queries import copies_of, open_shares, open_teams, teams_of


def owned_team(request: LearnerRequest, team_id: UUID) -> Team:
    return get_object_or_404(request.user.owned_teams, uuid=team_id)


def own_membership(request: LearnerRequest, team_id: UUID) -> Membership:
    memberships = request.user.memberships.filter(team__in=open_teams())
    return get_object_or_404(memberships.select_related("team__owner"), team__uuid=team_id)


def owned_member(request: LearnerRequest, member_id: UUID) -> Membership:
    return get_object_or_404(Membership, team__owner=request.user, uuid=member_id)


def owned_copy(request: LearnerRequest, deck_id: UUID) -> Copy:
    return get_object_or_404(copies_of(request.user), deck__uuid=deck_id)


def inviting_team(token: str) -> Team:
    return get_object_or_404(open_teams().select_related("owner"), token=token)


def readable_share(request: HttpRequest, token: str) -> Share:
    """A public link is for anyone, and a team's share for its members alone."""
    share = get_object_or_404(open_shares(), token=token)
    if share.membership is None:
        return share
    reader = request.user
    if reader.is_authenticated and teams_of(reader).contains(share.membership.team):
        return share
    raise Http404
