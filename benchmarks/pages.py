"""Every main page beside the bare view, and the weight of the study page."""

import json
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import urljoin

from django.urls import reverse

from apps.accounts.models import Learner
from tests.lessons.world import make_lesson
from tests.tracks.factories import make_track

from .browser import Browser
from .material import DECK, SIZES, SMALL
from .results import Figure, Result
from .sites import copy_of, learner, studied
from .timing import Clock, interleaved, profile

TARGET = 25
BATCHES_FIRST = 2
LINKED = re.compile(r'(?:href|src)="(/static/[^"]+\.(?:css|js))"')
IMPORTED = re.compile(r'^@?import\b[^"]*"([^"]+)"', re.MULTILINE)
# What Chromium accepts.
ENCODINGS = {"over HTTPS": "gzip, deflate, br, zstd", "over plain HTTP": "gzip, deflate"}
STOCK = "/offline/cards/"


def pages(clock: Clock) -> Iterator[Result]:
    """The slowest page, and any other that misses the target."""
    for size in SIZES:
        with copy_of(studied(size)) as site:
            browser = Browser(site)
            for _ in range(BATCHES_FIRST):
                browser.player.answer_a_batch()
            paths = _paths(learner()) | {"study": browser.study_path}
            visits = {name: partial(browser.get, path) for name, path in paths.items()}
            works = [work for visit in visits.values() for work in (visit, browser.bare)]
            times = interleaved(*works, rounds=7, clock=clock)
            bare = sorted(times[1::2])[len(visits) // 2]
            ranked = sorted(zip(times[::2], visits, strict=True), reverse=True)
            for place, (seconds, name) in enumerate(ranked):
                if place == 0 or seconds > TARGET * bare:
                    which = "Page" if place else f"Slowest of {len(visits)} pages"
                    figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
                    show = partial(profile, visits[name], 3)
                    yield Result(f"{which}, {size:,} cards: {name}", *figures, TARGET, show)
            estimate = partial(browser.get, paths["library:scheduler"], htmx=True)
            [seconds] = interleaved(estimate, rounds=3, clock=clock)
            figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
            yield Result(
                f"Estimates that follow the Scheduler page, {size:,} cards", *figures, None
            )


def stock(clock: Clock) -> Iterator[Result]:
    """What opening Today asks for in the background."""
    for size in SIZES:
        with copy_of(studied(size)) as site:
            browser, held = Browser(site), []
            while fresh := json.loads(browser.post(STOCK, f"held={'+'.join(held)}"))["questions"]:
                held += fresh
            check = partial(browser.post, STOCK, "held={0}&held_ways={0}".format("+".join(held)))
            fill = partial(browser.post, STOCK, "held=")
            checking, filling, bare = interleaved(check, fill, browser.bare, rounds=5, clock=clock)
            for work, seconds, visit in (
                (f"Check the {len(held):,} cards that a device keeps", checking, check),
                ("Send a device its first 100 cards", filling, fill),
            ):
                figures = Figure(seconds, "s"), Figure(bare, "s", "bare view")
                yield Result(f"{work}, {size:,} cards", *figures, None, partial(profile, visit, 2))


def assets(clock: Clock) -> Iterator[Result]:
    with copy_of(studied(SMALL)) as site:
        browser = Browser(site)
        paths = list(dict.fromkeys(LINKED.findall(browser.page)))
        for path in paths:
            imported = [urljoin(path, each) for each in IMPORTED.findall(browser.get(path))]
            paths += [each for each in imported if each not in paths]
        for where, encodings in ENCODINGS.items():
            headers = {"Accept-Encoding": encodings}
            sent = [browser.client.get(path, headers=headers).getvalue() for path in paths]
            sizes = {path: len(body) / 1000 for path, body in zip(paths, sent, strict=True)}
            yield Result(
                f"The study page's {len(paths)} stylesheets and scripts, htmx too, sent {where}",
                Figure(sum(sizes.values()), "KB"),
                Figure(60, "KB", "limit"),
                1,
                partial("\n".join, [f"{size:6.1f} KB {path}" for path, size in sizes.items()]),
            )


def _paths(owner: Learner) -> dict[str, str]:
    deck = owner.decks.get(name=DECK)
    track = make_track(owner, ["articles"], starters=["travel"])
    routes = {
        None: (
            "board:today board:progress library:index library:items library:new_deck"
            " library:replace library:merge library:all_tags"
            " classes:teams tracks:index tracks:new lessons:new remediation:mistakes"
            " quiz:chat portability:import accounts:settings leitner:settings accounts:forget_me"
        ),
        deck.uuid: (
            "library:deck library:add library:deck_settings library:delete_deck"
            " library:scheduler classes:share"
        ),
        deck.items.earliest("id").uuid: "library:item library:pane",
        track.uuid: "tracks:grammar tracks:vocabulary tracks:settings drills:start drills:journal",
        make_lesson(owner).deck.uuid: "lessons:lesson lessons:source lessons:tune",
    }
    paths = {
        name: reverse(name, args=[row] if row else [])
        for row, names in routes.items()
        for name in names.split()
    }
    return paths | {
        "one deck's progress": f"{paths['board:progress']}?deck={deck.uuid}",
        "search": f"{paths['library:items']}?q=bere",
        "due items": f"{paths['library:items']}?q=is:due",
        **{
            f"{where} by {order}": f"{paths[route]}?sort={order}"
            for where, route in (("items", "library:items"), ("a deck", "library:deck"))
            for order in ("due", "-interval", "-misses", "added", "-edited")
        },
        "study a deck": reverse("leitner:study_these", query={"deck": deck.uuid}),
        "study a search": reverse("leitner:study_these", query={"q": "bere"}),
        "a deck's last page": f"{paths['library:deck']}?page=1000",
    }
