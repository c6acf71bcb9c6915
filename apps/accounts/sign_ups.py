"""Who may create an account, and how many may. An account can spend the operator's money."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings
from django.http import HttpRequest

from .hooks import notify
from .models import SignUpChoice
from .proxies import comes_from_this_machine
from .throttling import Rate

# A whole class may sign up in one lesson, from one IP address.
SIGN_UPS = Rate("sign-up", 300, timedelta(hours=1))
TOO_MANY_SIGN_UPS = (
    f"Your network has reached the limit of {SIGN_UPS.limit} sign-ups an hour. Try again later."
)


class SignUps(StrEnum):
    """Who needs no invitation."""

    ANYONE = "anyone"
    THIS_MACHINE = "this_machine"
    NOBODY = "nobody"


def who_may_sign_up(*, on_loopback: bool) -> SignUps:
    """MNEMO_SIGN_UPS decides, then the console, and then how Mnemo can be reached."""
    is_open = settings.SIGN_UPS_OPEN
    if is_open is None:
        is_open = SignUpChoice.objects.values_list("is_open", flat=True).first()
    if is_open is not None:
        return SignUps.ANYONE if is_open else SignUps.NOBODY
    is_local = on_loopback and not settings.EXPECTS_OUTSIDERS
    return SignUps.THIS_MACHINE if is_local else SignUps.NOBODY


def choose_sign_ups(*, is_open: bool, now: datetime) -> None:
    SignUpChoice.objects.update_or_create(pk=1, defaults={"is_open": is_open, "since": now})


def keep_invitation(request: HttpRequest, token: str) -> None:
    """It is checked on signing up, so one that has been withdrawn since admits nobody."""
    request.session["invitation"] = token


def may_sign_up(request: HttpRequest) -> bool:
    who = who_may_sign_up(on_loopback=settings.LISTENS_ON_LOOPBACK)
    if who == SignUps.ANYONE or (who == SignUps.THIS_MACHINE and comes_from_this_machine(request)):
        return True
    token = request.session.get("invitation")
    return bool(token) and any(notify(settings.INVITATION_CHECKS, token=token))
