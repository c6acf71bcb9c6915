from unittest.mock import patch

import pytest
from django.test import Client
from django.urls import reverse

from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner
from apps.classes import operations
from apps.classes.copies.operations import copy_shared
from apps.classes.models import Share, Team
from apps.classes.operations import create_team, join_team, share_deck
from apps.memory.schedulers import Rating
from tests.factories import card_of, make_deck, review
from tests.worker import run_jobs

PASSWORD = "correct horse battery"
SIGN_UP = {"email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def team(other_learner, now):
    return create_team(owner=other_learner, name="Year 9", now=now)


@pytest.fixture
def owner_client(other_learner):
    client = Client()
    client.force_login(other_learner)
    return client


@pytest.fixture
def member(team, learner, now):
    return join_team(team=team, learner=learner, now=now)


@pytest.fixture
def share(team):
    deck = make_deck(team.owner)
    share_deck(deck=deck, public=False, teams=[team])
    return deck.shares.get()


def url(name, row):
    return reverse(f"classes:{name}", args=[row.uuid])


def invitation(team):
    return reverse("classes:join", args=[team.token])


def test_a_team_is_created_renamed_and_deleted(learner_client):
    assert "required" in learner_client.post("/library/teams/", {"name": " "}).text
    assert "at most 100" in learner_client.post("/library/teams/", {"name": "x" * 101}).text
    page = learner_client.post("/library/teams/", {"name": "Choir"}, follow=True).text
    team = Team.objects.get()
    assert invitation(team) in page
    learner_client.post(url("team_settings", team), {"name": "Altos"})
    assert "Altos" in learner_client.get("/library/teams/").text
    learner_client.post(url("delete_team", team))
    assert Team.objects.count() == 0


def test_only_a_press_joins_and_only_once(learner_client, team):
    learner_client.get(invitation(team))
    assert team.memberships.count() == 1
    learner_client.post(invitation(team))
    learner_client.post(invitation(team))
    assert team.memberships.count() == 2


def test_the_limits_are_named_and_change_nothing(learner_client, owner_client, team):
    with patch.object(operations, "MAX_MEMBERS", 1), patch.object(operations, "MAX_TEAMS", 1):
        assert "This team is full" in learner_client.post(invitation(team)).text
        assert "teams at most" in owner_client.post("/library/teams/", {"name": "More"}).text
    assert (Team.objects.count(), team.memberships.count()) == (1, 1)


def test_members_see_names_and_material_but_no_address(learner_client, owner_client, member, share):
    team = member.team
    owner_client.post(url("introduce", team), {"display_name": "Ms Okafor"})
    for page in ("/library/", url("team", team), share.get_absolute_url()):
        text = learner_client.get(page).text
        assert "German" in text
        assert "Ms Okafor" in text
        assert "other@" not in text
        assert team.token not in text
    assert "learner@" not in owner_client.get(url("team", team)).text


def test_a_member_cannot_do_what_the_owner_does(learner_client, member):
    pages = [
        url(name, member.team) for name in ("team_settings", "reset_invitation", "delete_team")
    ]
    for page in [*pages, url("remove_member", member)]:
        assert learner_client.post(page, {"name": "Mine"}).status_code == 404


def test_a_removed_member_keeps_their_copy_and_no_more(learner_client, owner_client, member, share):
    learner_client.post(f"{share.get_absolute_url()}copy/")
    deck = member.learner.decks.get()
    assert "up to date" in learner_client.get(url("updates", deck)).text
    owner_client.post(url("remove_member", member))
    assert learner_client.get(share.get_absolute_url()).status_code == 404
    assert "no longer shared" in learner_client.get(url("updates", deck)).text
    assert deck.items.count() == 3


def test_leaving_withdraws_what_was_shared(learner_client, owner_client, member):
    share_deck(deck=make_deck(member.learner), public=False, teams=[member.team])
    learner_client.post(url("leave_team", member.team))
    assert Share.objects.count() == 0
    assert "cannot leave" in owner_client.post(url("leave_team", member.team), follow=True).text


def test_a_forgotten_owners_team_goes_to_its_oldest_member(learner_client, member, share, now):
    copy_shared(share=share, learner=member.learner, now=now)
    later = join_team(
        team=member.team, learner=Learner.objects.create_user("c@example.com"), now=now
    )
    member.team.memberships.update(shows_progress=True)
    forget_learner(learner=member.team.owner, now=now)
    assert learner_client.get(url("team", member.team)).context["is_owner"]
    run_jobs()
    team = Team.objects.get()
    assert (team.owner, team.token) == (member.learner, member.team.token)
    assert list(team.memberships.order_by("id").values_list("id", "shows_progress")) == [
        (member.pk, False),
        (later.pk, False),
    ]
    assert member.learner.items.count() == 3


def test_a_team_with_no_other_member_goes_with_its_owner(member, now):
    member.delete()
    forget_learner(learner=member.team.owner, now=now)
    run_jobs()
    assert not Team.objects.exists()


def test_progress_is_shown_by_choice_to_the_owner_alone_and_of_team_material_alone(
    learner, learner_client, owner_client, member, share, now
):
    page = url("team", member.team)
    deck = copy_shared(share=share, learner=learner, now=now).deck
    make_deck(learner, {"Geheimnis": "secret"}, name="Private")
    for front in ("Katze", "Hund", "Hund", "Geheimnis"):
        review(card_of(learner, front), Rating.AGAIN, now)
    deck.items.filter(front="Hund").update(back="my own words")
    assert "Last studied" not in owner_client.get(page).text
    assert "Hund" not in owner_client.get(page).text

    learner_client.post(page, {"shows_progress": "on"})
    shown = owner_client.get(page)
    assert "Last studied 2 March 2026" in shown.text
    missed = dict(shown.context["members"])[member].missed
    assert [(item.back, misses) for item, misses in missed] == [("dog", 2), ("cat", 1)]
    assert "Last studied" not in learner_client.get(page).text

    learner_client.post(page)
    assert "Last studied" not in owner_client.get(page).text
