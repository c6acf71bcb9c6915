"""A class's code. There are 28 to the eighth, so a network's tries would take centuries."""

import re
from datetime import datetime, timedelta
from secrets import choice

from django.conf import settings
from django.db import transaction

from apps.accounts.sign_ups import SignUps, who_may_sign_up
from apps.accounts.throttling import Rate

from ..models import JoinCode, Membership, Team

# No vowels, so that it spells nothing, and no 0, 1 or L, which are misread.
LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"
LENGTH = 8
# Only wrong codes count, and a class has room for many slips of the finger each.
WRONG_CODES = Rate("wrong class code", 300, timedelta(minutes=10))


class TooManyTries(Exception):
    pass


@transaction.atomic
def open_code(*, teacher: Membership, days: int, now: datetime) -> JoinCode:
    """In place of any that the class had."""
    Team.objects.select_for_update().get(pk=teacher.team_id)
    close_code(team=teacher.team)
    return JoinCode.objects.create(
        team=teacher.team,
        teacher=teacher,
        letters="".join(choice(LETTERS) for _ in range(LENGTH)),
        expires_at=now + timedelta(days=days),
    )


def close_code(*, team: Team) -> None:
    JoinCode.objects.filter(team=team).delete()


def code_of(team: Team, now: datetime) -> JoinCode | None:
    return JoinCode.objects.filter(team=team, expires_at__gt=now).first()


def find_code(typed: str, *, ip: str, now: datetime) -> JoinCode | None:
    """Raises `TooManyTries`, even for a right one: otherwise guessing could go on."""
    if WRONG_CODES.used(ip, now) >= WRONG_CODES.limit:
        raise TooManyTries
    codes = JoinCode.objects.filter(expires_at__gt=now, team__owner__is_active=True)
    letters = re.sub(r"[^A-Z0-9]", "", typed.upper())
    code = codes.filter(letters=letters).select_related("team", "teacher__learner").first()
    if code is None:
        WRONG_CODES.allows(ip, now)
    return code


def may_make_accounts(teacher: Membership) -> bool:
    who = who_may_sign_up(on_loopback=settings.LISTENS_ON_LOOPBACK)
    return who == SignUps.ANYONE or (teacher.learner.may_invite and teacher.learner.is_active)
