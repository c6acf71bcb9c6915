"""Teams, and who a deck is shared with."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import transaction

from apps.accounts.models import Learner
from apps.content.models import Deck

from .limits import MAX_MEMBERS, MAX_TEAMS
from .models import JoinCode, Membership, Team, new_token
from .queries import members_of


class TeamLimitError(Exception):
    """Its message is for the learner."""


@transaction.atomic
def create_team(*, owner: Learner, name: str, now: datetime) -> Team:
    team = owner.owned_teams.create(name=name)
    join_team(team=team, learner=owner, now=now)
    return team


@transaction.atomic
def create_class(*, owner: Learner, name: str, teacher_name: str, now: datetime) -> Team:
    team = owner.owned_teams.create(name=name, is_class=True)
    join_team(team=team, learner=owner, now=now, is_teacher=True, name=teacher_name)
    owner.has_joined_class = True
    owner.save(update_fields=["has_joined_class"])
    return team


@transaction.atomic
def join_team(*, team: Team, learner: Learner, now: datetime, **fields: Any) -> Membership:
    """Raises `Team.DoesNotExist` if its invitation has been reset since the team was read."""
    Team.objects.select_for_update().get(pk=team.pk, token=team.token)
    membership, is_new = team.memberships.get_or_create(
        learner=learner, defaults={"joined_at": now, **fields}
    )
    if is_new and team.memberships.count() > MAX_MEMBERS:
        raise TeamLimitError(f"This team is full: it has {MAX_MEMBERS:,} members.")
    if is_new and learner.memberships.count() > MAX_TEAMS:
        raise TeamLimitError(f"You can be in {MAX_TEAMS} teams at most. Leave one first.")
    return membership


@transaction.atomic
def remove_member(*, membership: Membership) -> None:
    """The invitation goes too: they hold it, and could come back by it under another account."""
    reset_invitation(team=membership.team)
    membership.delete()


def reset_invitations_held_by(*, learner_id: int) -> None:
    for team in Team.objects.filter(memberships__learner=learner_id).order_by("id"):
        reset_invitation(team=team)


@transaction.atomic
def delete_team(*, team: Team) -> None:
    _hold(team)
    team.delete()


def hand_over_teams(*, learner_id: int) -> None:
    """Gives each of a departing owner's teams to its longest-standing member, or teacher."""
    for team in Team.objects.filter(owner=learner_id).order_by("id"):
        _hold(team)
        heirs = members_of(team).filter(is_teacher=team.is_class)
        if heir := heirs.exclude(learner=learner_id).first():
            Team.objects.filter(pk=team.pk).update(owner=heir.learner)
            # It was the old owner whom they agreed to show it.
            team.memberships.update(shows_progress=False)


def _hold(team: Team) -> None:
    """A team is several learners' row, which no one learner's lock guards."""
    Team.objects.select_for_update().get(pk=team.pk)


def reset_invitation(*, team: Team) -> None:
    team.token = new_token()
    Team.objects.filter(pk=team.pk).update(token=team.token)
    JoinCode.objects.filter(team=team).delete()


@transaction.atomic
def share_deck(
    *, deck: Deck, public: bool, teams: Iterable[Team] = (), alone: bool = False
) -> None:
    """Shares the deck in these ways and no other. A share that stays keeps its link."""
    memberships = list(deck.owner.memberships.filter(team__in=teams))
    wanted = [*memberships, None] if public else memberships
    kept = [deck.shares.get_or_create(membership=each)[0].pk for each in wanted]
    deck.shares.exclude(pk__in=kept).delete()
    deck.shares.update(alone=alone)


@transaction.atomic
def reset_link(*, deck: Deck) -> None:
    """A new row, so that copies made by the old link lose their updates with it."""
    if old := deck.shares.filter(membership=None).first():
        old.delete()
        deck.shares.create(alone=old.alone)
