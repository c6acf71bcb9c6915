"""What a team's link admits to: the team, and an account only if the operator allows it."""

import pytest
from django.test import Client
from django.urls import reverse

from apps.accounts.models import Learner
from apps.accounts.operations import expel_learner, forget_learner
from apps.classes.models import Team
from apps.classes.operations import create_team, join_team, remove_member, reset_invitation

PASSWORD = "correct horse battery"
SIGN_UP = {"email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def team(other_learner, now, settings):
    settings.EXPECTS_OUTSIDERS = True
    other_learner.may_invite = True
    other_learner.save()
    return create_team(owner=other_learner, name="Year 9", now=now)


@pytest.fixture
def owner_client(other_learner):
    client = Client()
    client.force_login(other_learner)
    return client


def link_of(team):
    return reverse("classes:join", args=[Team.objects.get(pk=team.pk).token])


def test_a_link_signs_up_and_joins_if_its_owner_may_invite(client, team):
    assert client.post("/signup/", SIGN_UP).status_code == 403
    assert "other@" not in client.get(link_of(team)).text
    form = client.post(link_of(team), {"sign_up": ""}).url
    assert "You have joined Year 9" in client.post(form, SIGN_UP, follow=True).text
    membership = team.memberships.get(learner__email="new@example.com")
    assert (membership.shows_progress, membership.learner.may_invite) == (False, False)


def test_any_other_link_is_for_those_who_have_an_account(client, owner_client, team, learner):
    Learner.objects.update(may_invite=False)
    assert "to let you invite" in owner_client.get(team.get_absolute_url()).text
    assert "This link cannot make one" in client.get(link_of(team)).text
    form = client.post(link_of(team), {"sign_up": ""}).url
    assert client.post(form, SIGN_UP).status_code == 403
    client.force_login(learner)
    assert "You have joined" in client.post(link_of(team), follow=True).text


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda team, now: reset_invitation(team=team),
        lambda team, now: team.delete(),
        lambda team, now: Learner.objects.update(may_invite=False),
        lambda team, now: forget_learner(learner=team.owner, now=now),
    ],
    ids=["reset", "deleted", "stopped", "passed to a member"],
)
def test_a_link_that_was_opened_earlier_ends_with_the_invitation(
    client, team, learner, now, withdraw
):
    join_team(team=team, learner=learner, now=now)
    assert "Sign up and join" in client.get(link_of(team)).text
    withdraw(team, now)
    assert client.post("/signup/", SIGN_UP).status_code == 403


def test_a_removed_member_needs_a_new_link(learner_client, owner_client, team, learner, now):
    old, member = link_of(team), join_team(team=team, learner=learner, now=now)
    page = owner_client.post(reverse("classes:remove_member", args=[member.uuid]), follow=True)
    assert [each.post(old).status_code for each in (learner_client, Client())] == [404, 404]
    assert team.memberships.count() == 1
    assert link_of(team) in page.text
    assert "You have joined" in learner_client.post(link_of(team), follow=True).text


def test_joining_that_meets_the_removal_fails(team, learner, now):
    member = join_team(team=team, learner=learner, now=now)
    as_it_was_read = Team.objects.get()
    remove_member(membership=member)
    with pytest.raises(Team.DoesNotExist):
        join_team(team=as_it_was_read, learner=learner, now=now)


@pytest.mark.parametrize(("close", "status"), [(expel_learner, 404), (forget_learner, 200)])
def test_whom_the_operator_removes_cannot_come_back_by_their_link(
    client, team, learner, now, close, status
):
    old = link_of(team)
    join_team(team=team, learner=learner, now=now)
    close(learner=learner, now=now)
    assert client.get(old).status_code == status
