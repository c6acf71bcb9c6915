import errno
import os
import socket
import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connections

from apps.accounts.commands import DatabaseCommand
from apps.accounts.first_account import awaits_first_account, link_notice
from apps.accounts.operations import set_up_operator
from apps.accounts.sign_ups import SignUps, who_may_sign_up
from apps.accounts.storage.reserve import draw_on_reserve, fill_reserve
from mnemo import ROOT
from mnemo.serving.address import Address
from mnemo.settings.environment import variable
from mnemo.settings.exposure import LOOPBACK_VARIABLE

HIGHEST_PORT = 65535


class Command(DatabaseCommand):
    help = "Run Mnemo: the web server and the background worker."

    def prepare(self, options: dict[str, Any]) -> None:
        draw_on_reserve()
        super().prepare(options)
        fill_reserve()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)"
        )
        parser.add_argument(
            "--port",
            default=variable("PORT") or "8000",
            help="0 picks a free one (default: $PORT, or 8000)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        address = free_address(options["host"], str(options["port"]))
        set_up_operator()
        # Not an argument, since any user of the machine can read those and it may hold a key.
        os.environ["MNEMO_GREETING"] = greeting(address) + first_account_line(address)
        connections.close_all()
        os.environ[LOOPBACK_VARIABLE] = str(int(address.is_loopback))
        if not variable("ALLOWED_HOSTS") and not settings.PLATFORM:
            os.environ["ALLOWED_HOSTS"] = default_hosts(address)

        pulse = settings.DATA_DIR / f"worker-{address.port}.heartbeat"
        arguments = [address.ip, str(address.port), str(pulse)]
        # -P keeps the current folder off the import path, where another `apps` may lie.
        command = [sys.executable, "-P", "-m", "mnemo.serving.supervisor", *arguments]
        os.execve(command[0], command, module_environment())


def module_environment() -> dict[str, str]:
    paths = dict.fromkeys([str(ROOT), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    # Unless told otherwise, glibc keeps a pool of freed memory for every thread, and once a large
    # block has been freed, it keeps later ones of that size too.
    defaults = {"MALLOC_ARENA_MAX": "2", "MALLOC_MMAP_THRESHOLD_": str(256 * 1024)}
    return {**defaults, **os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}


def free_address(host: str, port: str) -> Address:
    """Try the port first: granian would share it with another granian without a word."""
    if not port.isdecimal() or int(port) > HIGHEST_PORT:
        raise CommandError(f"The port must be a number from 0 to {HIGHEST_PORT}, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.socket(family) as trial:
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            trial.bind((host, int(port)))
            return Address(*trial.getsockname()[:2])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use; choose another with --port."
            ) from error
        raise CommandError(f"Mnemo cannot listen on {host}:{port} ({error.strerror}).") from error


def default_hosts(address: Address) -> str:
    # A reset link is built from the name in the request, so with e-mail not any name will do.
    if address.is_loopback or settings.SENDS_EMAIL:
        return ",".join([address.host, *address.network_ips])
    # A phone may know this machine by any address or name that the router hands out.
    return "*"


def greeting(address: Address) -> str:
    lines = [f"Mnemo is running at {address.url} (press Ctrl-C to stop)"]
    if not settings.SECURE_SSL_REDIRECT:
        lines += [
            f"On a phone on the same network, open http://{ip}:{address.port}/"
            for ip in address.network_ips
        ]
    return "\n".join(lines)


def first_account_line(address: Address) -> str:
    is_shut = who_may_sign_up(on_loopback=address.is_loopback) == SignUps.NOBODY
    if not (is_shut and awaits_first_account()):
        return ""
    site = settings.HTTPS_SITE if settings.SECURE_SSL_REDIRECT else address.url.rstrip("/")
    return f"\n{link_notice(site)}"
