"""Limits on how often. Logins are left to django-axes, set up in `mnemo.settings.security`."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from ipaddress import ip_address

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac

from .logins import address_of
from .models import Tally


@dataclass(frozen=True)
class Rate:
    """At most `limit` tries by one subject in a period that starts with the first."""

    name: str
    limit: int
    period: timedelta

    @transaction.atomic
    def allows(self, subject: object, now: datetime) -> bool:
        """Counts a try, in the database, so that every web process sees the same number."""
        tally, _ = Tally.objects.select_for_update().get_or_create(
            key=self._key(subject), defaults={"ends_at": now}
        )
        if tally.ends_at <= now:
            tally.count, tally.ends_at = 0, now + self.period
        if tally.count >= self.limit:
            return False
        tally.count += 1
        tally.save()
        return True

    def used(self, subject: object, now: datetime) -> int:
        tallies = Tally.objects.filter(key=self._key(subject), ends_at__gt=now)
        return tallies.values_list("count", flat=True).first() or 0

    def reset(self, subject: object) -> None:
        Tally.objects.filter(key=self._key(subject)).delete()

    def _key(self, subject: object) -> str:
        return salted_hmac(self.name, str(subject), algorithm="sha256").hexdigest()


def client_ip(request: HttpRequest) -> str:
    """A proxy puts the address it saw last in its header. Anything before that can be forged."""
    forwarded = request.headers.get(settings.CLIENT_IP_HEADER, "")
    try:
        return str(ip_address(forwarded.rpartition(",")[2].partition("%")[0].strip()))
    except ValueError:
        return str(request.META.get("REMOTE_ADDR", ""))


def attempted_email(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Every letter case of an address counts against the same limit."""
    return address_of((credentials or request.POST).get("username"))


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    context = {"minutes": settings.AXES_COOLOFF_TIME // timedelta(minutes=1)}
    return render(request, "accounts/locked_out.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
