"""Looking at, and waiting for, the processes that a test has started."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest


def eventually(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return result


def living():
    """Each living process's parent and command line, by its id."""
    table = subprocess.check_output(
        ["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True, errors="replace"
    )
    rows = [line.split(maxsplit=3) for line in table.splitlines()]
    return {int(row[0]): (int(row[1]), row[-1]) for row in rows if not row[2].startswith("Z")}


def descendants(ancestor):
    """Command lines by process id, parents before their children."""
    processes = living()
    family = [ancestor]
    for member in family:
        family += [pid for pid, (parent, _) in processes.items() if parent == member]
    return {pid: processes[pid][1] for pid in family[1:]}


def processes_of(supervisor, service):
    """Those of the "web" server or of the "worker", the keeper first."""
    if sys.platform != "linux":
        pytest.skip("Only on Linux are the processes named.")
    named = []
    for pid in descendants(supervisor):
        with suppress(FileNotFoundError, ProcessLookupError):
            if Path(f"/proc/{pid}/comm").read_text() == f"mnemo {service}\n":
                named.append(pid)
    return named
