"""The `mnemo` command: Django's, with our commands first and errors as one sentence."""

import os
import re
import signal
import sqlite3
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import DatabaseError
from django.template.defaultfilters import filesizeformat

from apps.accounts.storage.disks import database_file, free_bytes
from apps.accounts.storage.faults import StorageFault, note_storage_fault, storage_fault

from . import __version__

EXPECTED = (CommandError, ImproperlyConfigured, DatabaseError, sqlite3.Error, OSError)
SURROGATE = re.compile(r"[\ud800-\udfff]")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mnemo.settings")
    try:
        django.setup()
        dispatch(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. A normal exit would try to flush again.
        os._exit(128 + signal.SIGPIPE)
    except Exception as error:
        if "--traceback" in sys.argv or not (isinstance(error, EXPECTED) or storage_fault(error)):
            raise
        if isinstance(error, DatabaseError):
            note_storage_fault(error)
        print(sentence(error), file=sys.stderr)
        sys.exit(error.returncode if isinstance(error, CommandError) else 1)


def dispatch(arguments: list[str]) -> None:
    match arguments:
        case [] | ["help" | "--help" | "-h"]:
            print(help_text())
        case ["version" | "--version"]:
            print(f"Mnemo {__version__}")
        case [name, *rest] if name in own_commands():
            run_own_command(name, rest)
        case [name, *_] if name == "help" or name in get_commands():
            execute_from_command_line(["mnemo", *arguments])
        case [name, *_]:
            raise CommandError(f"There is no command called {name}; `mnemo help` lists them.")


def own_commands() -> dict[str, str]:
    return {
        name: app
        for name, app in sorted(get_commands().items())
        if app.partition(".")[0] in ("apps", "mnemo")
    }


def run_own_command(name: str, arguments: list[str]) -> None:
    """Unlike `run_from_argv`, this raises errors, without a usage text or a class name."""
    command = load_command_class(own_commands()[name], name)
    try:
        options = vars(command.create_parser("mnemo", name).parse_args(arguments))
    except CommandError as error:
        problem = str(error).removeprefix("Error: ")
        raise CommandError(
            f"{problem[0].upper()}{problem[1:]}; see `mnemo help {name}`.", returncode=2
        ) from error
    # Python spells such bytes as half characters, which a path may hold and a database may not.
    if any(isinstance(value, str) and SURROGATE.search(value) for value in options.values()):
        raise CommandError("An argument is not UTF-8 text.", returncode=2)
    command.execute(*options.pop("args", ()), **options)


def help_text() -> str:
    lines = ["Usage: mnemo COMMAND [options]", ""]
    for name, app in own_commands().items():
        summary = load_command_class(app, name).help.partition("\n")[0]
        lines.append(f"  {name:<16}{summary}")
    lines += [
        "",
        "`mnemo help COMMAND` explains one. Django's commands, such as changepassword,",
        "createsuperuser and shell, work too: `mnemo help --commands` lists them all.",
    ]
    return "\n".join(lines)


def sentence(error: Exception) -> str:
    match error:
        case CommandError() | ImproperlyConfigured():
            return str(error)
        case _ if settings.configured and storage_fault(error) is StorageFault.FULL:
            return full_disk_sentence(error)
        case DatabaseError() | sqlite3.Error():
            reason = " ".join(str(error).partition("\n")[0].split()).rstrip(".")
            if storage_fault(error):
                return f"The database is refusing changes, as a full one may ({reason})."
            return f"Mnemo cannot use its database ({reason})."
        case OSError(filename=filename, strerror=reason) if filename:
            return f"Mnemo cannot use {filename} ({reason})."
        case _:
            return str(error)


def full_disk_sentence(error: Exception) -> str:
    """What did not fit has been removed by now, so the disk may no longer look full."""
    file = database_file()
    if file is None and isinstance(error, DatabaseError):
        return "The database’s disk or plan is full; make room and try again."
    folders = [file.parent, settings.TEMPORARY_FOLDER] if file else [settings.TEMPORARY_FOLDER]
    room = ", ".join(f"{filesizeformat(free_bytes(each))} free in {each}" for each in folders)
    return f"The disk is full ({room}); make room and try again."
