"""Where nobody can invite yet, whoever signs up shows that they run this Mnemo."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from .models import OPERATOR_EMAIL, Learner
from .throttling import Rate

logger = logging.getLogger(__name__)

KEY_LASTS = timedelta(days=1)
LINKS_LOGGED = Rate("first account link", 1, timedelta(minutes=10))


def awaits_first_account() -> bool:
    return not Learner.objects.filter(forgotten_at=None).exclude(email=OPERATOR_EMAIL).exists()


def is_valid_key(key: str) -> bool:
    try:
        _signer().unsign(key, max_age=KEY_LASTS)
    except BadSignature:
        return False
    return True


def link_notice(site: str) -> str:
    """`site` never comes from a request, whose sender could name a site of their own."""
    path = f"{reverse('accounts:signup')}?key={_signer().sign('first')}"
    link = f"{site}{path}" if site else f"{path} at this Mnemo's address"
    return f"Sign-ups are by invitation. To make the first account, open {link} within a day"


def log_link(now: datetime) -> None:
    """`serve` prints one too, but it may have expired, and another WSGI server prints none."""
    if LINKS_LOGGED.allows("", now):
        logger.warning("%s", link_notice(settings.HTTPS_SITE))


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="first account", sep=".")
