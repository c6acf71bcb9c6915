"""A teacher's pages, for a large class that has answered everything."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from random import Random
from uuid import uuid4

from django.urls import reverse
from django.utils import timezone

from apps.accounts.locking import learner_lock
from apps.classes.assignments.counting import recount
from apps.classes.assignments.operations import assign
from apps.classes.joining.operations import add_roster
from apps.classes.models import Assignment, MarkedAnswer
from apps.classes.operations import create_class
from apps.content.drafts import ItemDraft
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items

from .browser import Browser
from .material import SMALL
from .pages import TARGET
from .results import Figure, Result
from .sites import copy_of, learner, studied
from .timing import Clock, interleaved, profile

PUPILS, ASSIGNMENTS, WORDS = 200, 20, 20
RECALL = 0.8


def class_page(clock: Clock) -> Iterator[Result]:
    with copy_of(studied(SMALL)) as site:
        browser, owner, now, rng = Browser(site), learner(), timezone.now(), Random(0)
        with learner_lock(owner.pk):
            team = create_class(owner=owner, name="Class", teacher_name="Teacher", now=now)
            teacher = team.memberships.get()
            [pupil, *_] = add_roster(
                teacher=teacher, names=[f"P{n}" for n in range(PUPILS)], now=now
            )
            for week in range(ASSIGNMENTS):
                deck = create_deck(owner=owner, name=f"Week {week}", now=now)
                drafts = [ItemDraft(f"word {week}.{n}", f"meaning {n}") for n in range(WORDS)]
                add_items(deck=deck, drafts=drafts, now=now)
                due_on = now.date() - timedelta(weeks=week - 1)
                each = assign(
                    teacher=teacher, deck=deck, title=deck.name, due_on=due_on, goal="once", now=now
                )
                _answer(each, rng)
        pages = {
            "The class page": team.get_absolute_url(),
            "Its hardest cards, which load after it": reverse("classes:mistakes", args=[team.uuid]),
            "An assignment's page": each.get_absolute_url(),
            "A pupil's page": reverse("classes:pupil", args=[pupil.uuid]),
        }
        for name, address in pages.items():
            work = partial(browser.get, address)
            seconds, bare = interleaved(work, browser.bare, rounds=15, clock=clock)
            figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
            title = f"{name}, {PUPILS} pupils and {ASSIGNMENTS} assignments"
            yield Result(title, *figures, TARGET, partial(profile, work))


def _answer(assignment: Assignment, rng: Random) -> None:
    work, keys = list(assignment.work.all()), assignment.keys
    answers = [
        MarkedAnswer(work=each, attempt=uuid4(), key=key, verdict="correct", day=1)
        for each in work
        for key in keys
    ]
    for answer in (each for each in answers if rng.random() > RECALL):
        other = rng.randrange(len(keys))
        answer.verdict, answer.given = "wrong", f"meaning {other}"
        answer.mistaken_for = keys[other] if rng.random() < 0.3 else None
    MarkedAnswer.objects.bulk_create(answers)
    recount(assignment, assignment.work.all())
