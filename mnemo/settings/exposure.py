"""Whether strangers may be able to reach this Mnemo, which decides who may sign up."""

import sys
from collections.abc import Iterable
from ipaddress import ip_address

from django.core.exceptions import ImproperlyConfigured

from .environment import variable

# Set by `serve` for its web server. It is no setting of the operator's.
LOOPBACK_VARIABLE = "MNEMO_SERVED_ON_LOOPBACK"


def listens_on_loopback() -> bool:
    """Another WSGI server does not say where it listens, and so may be open to the world."""
    return variable(LOOPBACK_VARIABLE) == "1" or sys.argv[1:2] == ["runserver"]


def outside_names(hosts: Iterable[str]) -> list[str]:
    """Those that another machine could use."""
    return [host for host in hosts if not _is_loopback(host)]


def sign_ups_open_by_variable() -> bool | None:
    choices = {"open": True, "invitation": False, "": None}
    text = variable("MNEMO_SIGN_UPS")
    if text.lower() not in choices:
        raise ImproperlyConfigured(f"MNEMO_SIGN_UPS must be open or invitation, not {text!r}.")
    return choices[text.lower()]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
