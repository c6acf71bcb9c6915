from datetime import datetime
from itertools import count

from axes.utils import reset
from django.db import transaction

from apps.accounts.locking import learner_lock
from apps.accounts.logins import address_for, new_slip
from apps.accounts.models import Learner
from apps.accounts.turns import writers_turn

from ..models import JoinCode, Membership, Team, Work
from ..operations import join_team
from ..queries import assignments_of, teaching


class NameTaken(Exception):
    """Its argument is the member who has that name."""


def member_named(team: Team, name: str) -> Membership | None:
    """SQLite folds the case of ASCII alone, so they are compared here."""
    members = team.memberships.filter(learner__is_active=True)
    pk = next((pk for pk, own in members.values_list("pk", "name") if _same(own, name)), None)
    return members.select_related("learner").get(pk=pk) if pk else None


def join_with_account(*, code: JoinCode, learner: Learner, name: str, now: datetime) -> Membership:
    with learner_lock(learner.pk):
        _hold(code)
        if (other := member_named(code.team, name)) and other.learner != learner:
            raise NameTaken(other)
        Learner.objects.filter(pk=learner.pk).update(has_joined_class=True)
        return _enrol(code.team, learner, name, now)


def join_as_newcomer(*, code: JoinCode, name: str, password_hash: str, now: datetime) -> Membership:
    with writers_turn(), transaction.atomic():
        learner = _new_account(code.teacher, name, password_hash, now)
        with learner_lock(learner.pk):
            _hold(code)
            if other := member_named(code.team, name):
                raise NameTaken(other)
            return _enrol(code.team, learner, name, now, made_account=True)


@transaction.atomic
def add_roster(*, teacher: Membership, names: list[str], now: datetime) -> list[Membership]:
    """Those who are in the class already are passed over."""
    team = Team.objects.select_for_update().get(pk=teacher.team_id)
    members = team.memberships.filter(learner__is_active=True)
    present = {name.casefold() for name in members.values_list("name", flat=True)}
    new = (name for name in names if name.casefold() not in present)
    accounts = (_new_account(teacher, name, new_slip(), now) for name in new)
    return [_enrol(team, each, each.display_name, now, made_account=True) for each in accounts]


def can_reset(pupil: Membership) -> bool:
    """An account with rights of its own would hand them to the teacher."""
    learner = pupil.learner
    has_rights = learner.is_staff or learner.may_invite or teaching(learner).exists()
    return pupil.made_account and not learner.has_address and not has_rights


def reset_password(*, pupil: Membership, teacher: Membership, now: datetime) -> bool:
    """Gives the account a new slip, and logs it out everywhere. False if that is not allowed."""
    with learner_lock(pupil.learner_id):
        pupil = Membership.objects.select_related("learner").get(pk=pupil.pk)
        if not can_reset(pupil):
            return False
        Learner.objects.filter(pk=pupil.learner_id, is_active=True).update(password=new_slip())
        pupil.learner.password_resets.create(teacher=teacher, made_at=now)
        reset(username=pupil.learner.email)
    return True


@transaction.atomic
def make_teacher(*, pupil: Membership) -> None:
    """What they did as a pupil leaves the class's view."""
    Team.objects.select_for_update().get(pk=pupil.team_id)
    Membership.objects.filter(pk=pupil.pk).update(is_teacher=True, made_account=False)
    pupil.work.all().delete()


def _hold(code: JoinCode) -> None:
    """Raises `DoesNotExist` if the code has been closed since it was read."""
    code.team = Team.objects.select_for_update().get(pk=code.team_id)
    JoinCode.objects.get(pk=code.pk)


def _new_account(teacher: Membership, name: str, password_hash: str, now: datetime) -> Learner:
    addresses = (address_for(name, digits=3 + tries // 5) for tries in count())
    return Learner.objects.create(
        email=next(each for each in addresses if not Learner.objects.filter(email=each).exists()),
        password=password_hash,
        display_name=name,
        time_zone=teacher.learner.time_zone,
        native_language=teacher.learner.native_language,
        has_joined_class=True,
        joined_at=now,
    )


def _enrol(
    team: Team, learner: Learner, name: str, now: datetime, *, made_account: bool = False
) -> Membership:
    """A late joiner gets all that is set for the whole class and is not yet past."""
    pupil = join_team(team=team, learner=learner, now=now, name=name, made_account=made_account)
    coming = assignments_of(team).filter(is_for_all=True, due_on__gte=learner.study_date(now))
    if not pupil.is_teacher:
        work = (Work(pupil=pupil, assignment_id=pk) for pk in coming.values_list("pk", flat=True))
        Work.objects.bulk_create(work, ignore_conflicts=True)
    return pupil


def _same(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()
