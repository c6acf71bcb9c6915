"""Keeps the web server and the worker running until it is asked to stop.

`serve` turns into this module, which loads Mnemo once and forks both from that. It never opens the
database or starts a thread, since neither would survive a fork.
"""

import logging
import os
import sys
import time
from pathlib import Path

from .address import Address
from .heartbeat import Heartbeat
from .keeper import FORKS
from .loading import load_jobs, load_pages
from .service import Service
from .stop_request import StopRequest

POLL_SECONDS = 0.2
STARTUP_SECONDS = 120
STALL_SECONDS = 45


def supervise(address: Address, pulse: Path, greeting: str) -> None:
    web = Service("web server", ["mnemo.serving.web", address.ip, str(address.port)])
    worker = Service(
        "worker",
        ["mnemo", "worker", "--heartbeat", str(pulse)],
        Heartbeat(pulse, patience=STALL_SECONDS),
    )

    stop = StopRequest()
    if FORKS:
        load_pages()
        load_jobs()
    web.start()
    worker.start()
    try:
        greet_once_up(address, web, stop, greeting)
        while not stop.made:
            web.revive()
            worker.revive()
            time.sleep(POLL_SECONDS)
    finally:
        web.ask_to_stop()
        worker.ask_to_stop()
        web.wait()
        worker.wait()
        pulse.unlink(missing_ok=True)


def greet_once_up(address: Address, web: Service, stop: StopRequest, greeting: str) -> None:
    deadline = time.monotonic() + STARTUP_SECONDS
    while not address.answers():
        if stop.made:
            return
        if not web.is_running or time.monotonic() > deadline:
            sys.exit("The web server did not start; the log above says why.")
        time.sleep(POLL_SECONDS)
    print(greeting, flush=True)


if __name__ == "__main__":
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    ip, port, pulse = sys.argv[1:]
    supervise(Address(ip, int(port)), Path(pulse), os.environ.pop("MNEMO_GREETING"))
