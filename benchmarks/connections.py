"""How many connections an instance holds on PostgreSQL, as its threads come and go."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

from django.core.management import call_command

from .results import Figure, Result
from .serving import login_cookie, serving, throwaway_postgresql
from .sites import EMAIL, Site, add_learner, opened
from .timing import Clock

BURSTS = 5
IDLE_SECONDS = 35
AT_ONCE, REQUESTS = 20, 100
LIMIT = 16
OTHERS = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend'
        AND pid <> pg_backend_pid()
"""


def connections(clock: Clock) -> Iterator[Result]:
    for url in throwaway_postgresql():
        with TemporaryDirectory() as folder, opened(Path(folder), url) as site:
            call_command("migrate", verbosity=0)
            headers = {"Cookie": f"sessionid={login_cookie(add_learner(EMAIL))}"}
            with serving(site) as address:
                today, peaks = Request(f"http://{address}/", headers=headers), []
                for burst in range(BURSTS):
                    time.sleep(IDLE_SECONDS if burst else 0)
                    peaks.append(_peak_during_burst(site, today))
        yield Result(
            f"PostgreSQL connections, bursts {IDLE_SECONDS} s apart: {', '.join(map(str, peaks))}",
            Figure(max(peaks), ""),
            Figure(LIMIT, "", "limit"),
            1,
        )


def _peak_during_burst(site: Site, request: Request) -> int:
    peak = 0
    with ThreadPoolExecutor(AT_ONCE) as pool, site.connection.cursor() as cursor:
        for _ in pool.map(lambda _: urlopen(request).read(), range(REQUESTS)):
            peak = max(peak, cursor.execute(OTHERS).fetchone()[0])
    return peak
