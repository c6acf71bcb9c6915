"""Pages of a learner who has an exam on the whole of a large library, or on a search in it."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone

from apps.leitner.days_off.operations import add_holiday
from apps.leitner.exams.operations import set_exam
from apps.leitner.models import MAX_DAILY_CARDS, Exam
from apps.leitner.operations import change_settings
from apps.search.operations import save_search

from .browser import Browser
from .material import DECK, LARGE
from .pages import TARGET
from .results import Figure, Result
from .sites import copy_of, learner, studied
from .timing import Clock, Work, interleaved, profile

DAYS_TO_GO = 30


def exam_pages(clock: Clock) -> Iterator[Result]:
    with copy_of(studied(LARGE)) as site:
        browser, owner, now = Browser(site), learner(), timezone.now()
        today, deck = owner.study_date(now), owner.decks.get(name=DECK)
        plan = partial(set_exam, learner=owner, day=today + timedelta(DAYS_TO_GO), now=now)
        visit_today = partial(browser.get, reverse("board:today"))
        visit_deck = partial(browser.get, reverse("library:deck", args=[deck.uuid]))

        def measure(target: int | None, works: dict[str, Work]) -> Iterator[Result]:
            for name, work in works.items():
                rounds = 7 if target else 1
                seconds, bare = interleaved(work, browser.bare, rounds=rounds, clock=clock)
                figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
                yield Result(f"{name}, {LARGE:,} cards", *figures, target, partial(profile, work))

        yield from measure(
            TARGET, {"Today with no exam": visit_today, "The deck's page with no exam": visit_deck}
        )
        exam = plan(subject=deck, daily_limit=MAX_DAILY_CARDS)
        browser.player.answer_a_batch()
        estimate = partial(browser.get, reverse("leitner:exam_readiness", args=[exam.uuid]))
        yield from measure(
            TARGET,
            {
                "Today with an exam on all": visit_today,
                "The deck's page with that exam": visit_deck,
                "Checking its expected recall": estimate,
            },
        )
        yield from measure(
            None,
            {
                "Today when it must plan that exam's day": _without("stored_plan", visit_today),
                "Working out its expected recall": _without("stored_readiness", estimate),
            },
        )
        exam.delete()
        search = save_search(owner=owner, name="Exam", query="bere", now=now)
        plan(subject=search, daily_limit=200)
        yield from measure(TARGET, {"Today with an exam on a search": visit_today})
        search.delete()
        change_settings(learner=owner, weekdays="ffffflo")
        first_day = today + timedelta(3)
        add_holiday(learner=owner, first_day=first_day, last_day=first_day + timedelta(13), now=now)
        progress = partial(browser.get, reverse("board:progress"))
        yield from measure(
            TARGET, {"Today before a holiday": visit_today, "Progress before a holiday": progress}
        )


def _without(stored: str, work: Work) -> Work:
    def afresh() -> None:
        Exam.objects.update(**{stored: None})
        work()

    return afresh
