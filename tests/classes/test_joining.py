import pytest
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from apps.accounts.models import Learner
from apps.accounts.operations import forget_learner
from apps.classes.joining.codes import WRONG_CODES
from apps.classes.joining.rosters import RosterError, names_in
from apps.classes.models import Team
from tests.classes.conftest import Pupil
from tests.classes.world import Classroom
from tests.factories import days, make_deck

PASSWORD = "purple river stone"


@pytest.fixture(autouse=True)
def by_invitation(settings, learner):
    settings.SIGN_UPS_OPEN = False
    learner.may_invite = True
    learner.save()


def join(code, name="Ada Byron", password=PASSWORD, client=None):
    fields = {"name": name, "password": password}
    return (client or Client()).post(f"/join/?code={code}", fields, follow=True)


def logs_in(name, password):
    return Client().post("/login/", {"username": name, "password": password}).status_code == 302


def test_a_newcomer_needs_no_address_and_finds_the_work_on_today(room, learner):
    room.assign(make_deck(learner))
    page = join(str(room.code).lower().replace("-", " ")).text
    ada = Learner.objects.get(display_name="Ada Byron")
    assert not ada.has_address
    assert f"log in as {ada.login_name}" in page
    assert "0 of 3 learnt" in page
    assert logs_in(ada.login_name.upper(), PASSWORD)


def test_joining_says_what_teachers_see(room, client):
    assert "other pupils see none of it" in client.get(room.code.get_absolute_url()).text


def test_a_double_tap_makes_one_account_and_a_namesake_cannot_take_it(room):
    assert ["You have joined" in join(room.code).text for _ in range(2)] == [True, True]
    assert "has that name" in join(room.code, "ADA BYRON", "another long phrase").text
    assert room.team.memberships.count() == 2


def test_someone_with_an_account_joins_with_it(room, client, other_learner):
    client.force_login(other_learner)
    join(room.code, "Bea", client=client)
    assert (other_learner.memberships.get().name, Learner.objects.count()) == ("Bea", 2)


def test_a_code_expires_and_can_be_closed(room, learner_client, now, time_machine):
    time_machine.move_to(now + days(7))
    assert "no longer works" in join(room.code).text
    time_machine.move_to(now)
    learner_client.post(room.url("change_code"), {"close": ""})
    assert "no longer works" in join(room.code).text
    assert Learner.objects.count() == 1


def test_a_class_behind_one_address_gets_in_but_guessing_does_not(room, client):
    for number in range(25):
        client.get(f"/join/?code=WRONG{number}")
        assert "You have joined" in join(room.code, f"Pupil {number}").text
    for number in range(WRONG_CODES.limit - 25):
        client.get(f"/join/?code=GUESS{number}")
    assert client.get(room.code.get_absolute_url()).status_code == 429


def test_without_the_right_to_invite_no_account_is_made(room, learner, learner_client):
    Learner.objects.update(may_invite=False)
    assert "cannot make a new account" in join(room.code).text
    learner_client.post(room.url("invite"), {"names": "Ada"})
    assert Learner.objects.count() == 1


def test_a_class_has_no_invitation_link(room, client):
    assert client.get(reverse("classes:join", args=[room.team.token])).status_code == 404


def test_a_slip_logs_in_and_is_then_shown_no_more(room, learner_client):
    page = learner_client.post(room.url("invite"), {"names": "Ada\n王芳"}, follow=True).text
    assert "Added 2 pupils" in page
    pupil = Learner.objects.get(display_name="王芳")
    password = pupil.slip_password
    assert password in page
    assert [logs_in(pupil.login_name, each) for each in ("x", password, password)] == [0, 1, 1]
    assert password not in learner_client.get(room.url("slips")).text
    again = learner_client.post(room.url("invite"), {"names": "ada\nCy"}, follow=True).text
    assert "Added 1 pupil. 1 was in the class already." in again


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada Byron\nCy Young\nDi Lee",
        "\r\n1. Ada Byron\r\n\r\n2) Cy  Young\r\n- Di Lee\r\n",
        "8B\nID\tFirst name\tSurname\tEmail\n7\tAda\tByron\ta@b.org\n8\tCy\tYoung\t\n9\tDi\tLee",
        'Name;Surname\n"Ada";"Byron"\nCy;Young\n;;\nDi;Lee',
        "Ada Byron, Cy Young, Di Lee",
    ],
)
def test_a_roster_reads_the_same_however_it_is_pasted(pasted):
    assert names_in(pasted) == ["Ada Byron", "Cy Young", "Di Lee"]


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("Ada\nADA", "there twice"),
        ("1\n2", "No names"),
        ("x" * 81, "over 80"),
        ("\n".join(f"P{n}" for n in range(201)), "up to 200"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(pasted, reason):
    with pytest.raises(RosterError, match=reason):
        names_in(pasted)


@given(st.lists(st.from_regex(r"Q[a-z]{2,6} Z[a-z]{2,6}", fullmatch=True), min_size=1, unique=True))
def test_no_name_is_lost(names):
    assert names_in("\n".join(names)) == names


def reset(client, member):
    before = Learner.objects.get(pk=member.learner_id).password
    client.post(reverse("classes:reset_password", args=[member.uuid]))
    return Learner.objects.get(pk=member.learner_id).password != before


def test_a_reset_logs_the_pupil_out_and_they_are_told(ada, learner_client):
    assert reset(learner_client, ada.member)
    assert ada.client.get("/library/").status_code == 302
    ada.learner.refresh_from_db()
    assert logs_in(ada.learner.login_name, ada.learner.slip_password)
    ada.learner.refresh_from_db()
    again = Pupil(ada.member)
    for page in (again.today(), again.today(), again.client.get("/settings/").text):
        assert "The teacher</bdi> reset your password" in page


def test_no_other_account_can_be_reset(room, enrol, other_learner, learner_client):
    own = room.join(other_learner, "Own")
    addressed, teaching, returned = (enrol(name) for name in ("A", "B", "C"))
    fields = {"email": "a@example.com", "current_password": addressed.learner.slip_password}
    addressed.client.post(reverse("accounts:change_email"), fields)
    Classroom(teaching.learner)
    returned.client.post(room.url("leave_team"))
    members = [own, addressed.member, teaching.member, room.join(returned.learner, "C")]
    assert [reset(learner_client, each) for each in members] == [False] * 4


def test_a_pupil_cannot_assign_share_or_see_others(room, ada, enrol):
    bea = enrol("Bea")
    addresses = [room.url(name) for name in ("assign", "invite", "slips", "mistakes", "download")]
    addresses += [
        reverse(f"classes:{n}", args=[bea.member.uuid]) for n in ("pupil", "reset_password")
    ]
    for url in addresses:
        assert {ada.client.get(url).status_code, ada.client.post(url).status_code} <= {404, 405}
    assert "Bea" not in ada.client.get(room.url("team")).text
    deck = make_deck(ada.learner)
    fields = {"audience": "team", "teams": room.team.uuid}
    ada.client.post(reverse("classes:share", args=[deck.uuid]), fields)
    assert not deck.shares.exists()


def test_a_class_passes_to_a_teacher_and_never_to_a_pupil(
    room, ada, learner, learner_client, other_learner, now
):
    alone = Classroom(learner, "Alone")
    alone.add("Bea")
    colleague = room.join(other_learner, "Colleague")
    for member in (ada.member, colleague):
        learner_client.post(reverse("classes:make_teacher", args=[member.uuid]))
    assert Pupil(colleague).client.get(room.url("assign")).status_code == 200
    assert ada.client.get(room.url("assign")).status_code == 404
    forget_learner(learner=learner, now=now)
    assert [each.owner for each in Team.objects.order_by("id")] == [other_learner, learner]
