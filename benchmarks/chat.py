"""An answer in the chat quiz, in a large library beside a small one."""

import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import urlencode

from django.urls import reverse

from .browser import Browser
from .material import DECK, LARGE, SMALL, word_pairs
from .results import Figure, Result
from .sites import Site, copy_of, studied
from .timing import Clock, interleaved, profile

ROUNDS = 60
FOLLOWS = re.compile(r'name="follows"[^>]*value="(\d+)"')
QUESTION = re.compile(r"\[\d+\] (\w+) = \?\?\?")
TAG = re.compile(r"<[^>]*>")


def chat(clock: Clock) -> Iterator[Result]:
    with copy_of(studied(SMALL)) as small_site, copy_of(studied(LARGE)) as large_site:
        few, many = Chat(small_site, SMALL), Chat(large_site, LARGE)
        for kind, answer in (("right", Chat.answer_rightly), ("wrong", Chat.answer_wrongly)):
            works = partial(answer, few), partial(answer, many)
            small, large = interleaved(*works, rounds=ROUNDS, clock=clock)
            yield Result(
                f"A {kind} answer in the chat quiz, {LARGE:,} cards",
                Figure(large, "s"),
                Figure(small, "s", f"{SMALL:,} cards"),
                1.3,
                partial(profile, works[1], 10),
            )


class Chat:
    def __init__(self, site: Site, size: int) -> None:
        self.browser, self.path = Browser(site), reverse("quiz:chat")
        self.answers = dict(word_pairs(size))
        self.others = iter(self.answers.values())
        self.page = self.browser.get(self.path)
        self.send(f"study set {DECK}")
        self.send("study quiz 200")

    def send(self, text: str) -> None:
        form = {"message": text, "follows": FOLLOWS.findall(self.page)[-1]}
        self.page = self.browser.post(self.path, urlencode(form))

    def answer_rightly(self) -> None:
        self.send(self.answers[QUESTION.findall(TAG.sub("", self.page))[-1]])
        assert "Correct!" in self.page

    def answer_wrongly(self) -> None:
        """With another card's answer, which the check must find."""
        self.send(next(self.others))
        assert "that is the answer to" in self.page or "Correct!" in self.page
