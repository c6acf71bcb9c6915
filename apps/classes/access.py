from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .models import Assignment, Copy, Membership, Share, Team, Work
from .queries import (
    copies_of,
    open_assignments,
    open_shares,
    open_teams,
    teaching,
    teams_of,
    work_of,
)


class LoginNeeded(Exception):
    """The visitor may be a member who is logged out."""


def owned_team(request: LearnerRequest, team_id: UUID) -> Team:
    return get_object_or_404(request.user.owned_teams, uuid=team_id)


def own_membership(request: LearnerRequest, team_id: UUID) -> Membership:
    memberships = request.user.memberships.filter(team__in=open_teams())
    return get_object_or_404(memberships.select_related("team__owner"), team__uuid=team_id)


def owned_member(request: LearnerRequest, member_id: UUID) -> Membership:
    """Any of an owner's members, or a teacher's pupil."""
    is_pupil = Q(team__in=teaching(request.user).values("team"), is_teacher=False)
    return get_object_or_404(Membership, Q(team__owner=request.user) | is_pupil, uuid=member_id)


def teachers_place(request: LearnerRequest, team_id: UUID) -> Membership:
    return get_object_or_404(teaching(request.user), team__uuid=team_id)


def taught_pupil(request: LearnerRequest, member_id: UUID) -> Membership:
    pupils = Membership.objects.filter(is_teacher=False, learner__is_active=True)
    taught = pupils.filter(team__in=teaching(request.user).values("team"))
    return get_object_or_404(taught.select_related("team", "learner"), uuid=member_id)


def taught_assignment(request: LearnerRequest, assignment_id: UUID) -> Assignment:
    taught = open_assignments().filter(teacher__team__in=teaching(request.user).values("team"))
    return get_object_or_404(taught.select_related("teacher__team", "deck"), uuid=assignment_id)


def own_work(request: LearnerRequest, work_id: UUID) -> Work:
    own = work_of(request.user).select_related("assignment__deck", "pupil__learner")
    return get_object_or_404(own, uuid=work_id)


def owned_copy(request: LearnerRequest, deck_id: UUID) -> Copy:
    return get_object_or_404(copies_of(request.user), deck__uuid=deck_id)


def inviting_team(token: str) -> Team:
    return get_object_or_404(open_teams().select_related("owner"), token=token, is_class=False)


def readable_share(request: HttpRequest, token: str) -> Share:
    """A public link is for anyone, and a team's share for its members alone."""
    share = get_object_or_404(open_shares(), token=token)
    if share.membership is None:
        return share
    reader = request.user
    if not reader.is_authenticated:
        raise LoginNeeded
    if teams_of(reader).contains(share.membership.team):
        return share
    raise Http404
