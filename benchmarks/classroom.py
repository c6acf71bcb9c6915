"""A class of learners who answer over HTTP, against `mnemo serve` on loopback."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.utils import timezone
from django_q.models import Schedule

from apps.accounts.models import Learner
from apps.leitner.operations import open_session
from apps.practice.batches import BATCH_SIZE
from tests.factories import make_deck

from .browser import CSRF_TOKEN
from .material import word_pairs
from .player import IS_RIGHT, Player
from .results import Figure, Result
from .serving import login_cookie, serving, throwaway_postgresql
from .sites import add_learner, opened
from .timing import Clock

CLASS_SIZES = (300, 600)
CARDS_EACH = 250
PAUSE = 5
ANSWERS_EACH = 12
LIMIT = 0.25


class Seat:
    """One learner's browser."""

    def __init__(self, address: str, learner: Learner) -> None:
        self.headers = {
            "Cookie": f"sessionid={login_cookie(learner)}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Mnemo-Learner": str(learner.uuid),
            "HX-Request": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        self.address = address
        options, now = {"mode": "usual"}, timezone.now()
        session = open_session(learner=learner, kind="review", options=options, now=now)
        self.player = Player(session.get_absolute_url(), self._post)
        # Each is somewhere else in their batch and their run of luck, as in a real class.
        self.player.top_up()
        del self.player.hand[: learner.pk % BATCH_SIZE]
        for _ in range(learner.pk // BATCH_SIZE % len(IS_RIGHT)):
            next(self.player.luck)

    def answer_at(self, moments: list[float]) -> list[float | None]:
        """Each answer's seconds, from when it should have been sent, with any batch that follows.

        An error is None.
        """
        times: list[float | None] = []
        for moment in moments:
            time.sleep(max(moment - time.perf_counter(), 0))
            try:
                self.player.answer()
                if self.player.is_low:
                    self.player.top_up()
                times.append(time.perf_counter() - moment)
            except (OSError, HTTPException):
                times.append(None)
        return times

    def _post(self, path: str, form: str) -> str:
        with closing(HTTPConnection(self.address, timeout=30)) as connection:
            connection.request("POST", path, form, self.headers)
            response = connection.getresponse()
            if response.headers["Mnemo-Outcome"] != "stored":
                raise HTTPException(response.status)
            return response.read().decode()


def sqlite(clock: Clock) -> Iterator[Result]:
    for size in CLASS_SIZES:
        yield _lesson("SQLite", "", size)


def postgresql(clock: Clock) -> Iterator[Result]:
    for size in CLASS_SIZES:
        for url in throwaway_postgresql():
            yield _lesson("PostgreSQL", url, size)


def _lesson(database: str, url: str, size: int) -> Result:
    with TemporaryDirectory() as folder, opened(Path(folder), url) as site:
        call_command("migrate", verbosity=0)
        learners = [enrol(number) for number in range(size)]
        # Until the class is seated.
        Schedule.objects.update(next_run=timezone.now() + timedelta(hours=1))
        if url:  # Or PostgreSQL would do this for the new decks in the middle of the lesson.
            site.connection.cursor().execute("VACUUM ANALYZE")
        with serving(site) as address:
            seats = [Seat(address, learner) for learner in learners]
            began = timezone.now()
            Schedule.objects.update(next_run=began)
            times = _together(seats)
            assert not Schedule.objects.filter(next_run=began).exists(), "No job was started."
    errors = times.count(None)
    return Result(
        f"{size} learners over HTTP on {database}, p95: {errors} errors in {len(times):,} answers",
        Figure(_p95(times), "s"),
        Figure(LIMIT, "s", "limit"),
        1,
        errors=errors,
    )


def enrol(number: int, cards: int = CARDS_EACH) -> Learner:
    learner = add_learner(f"{number}@example.com")
    make_deck(learner, dict(word_pairs(cards)), new_per_day=cards)
    return learner


def _together(seats: list[Seat]) -> list[float | None]:
    """Each starts at a random moment, so that some answers collide, as they would in a class."""
    luck, start = Random(0), time.perf_counter() + 1
    firsts = [start + luck.uniform(0, PAUSE) for _ in seats]
    moments = [[first + PAUSE * turn for turn in range(ANSWERS_EACH)] for first in firsts]
    with ThreadPoolExecutor(len(seats)) as pool:
        return [seconds for each in pool.map(Seat.answer_at, seats, moments) for seconds in each]


def _p95(times: list[float | None]) -> float:
    return quantiles(filter(None, times), n=20)[-1]
