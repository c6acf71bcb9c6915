"""A lesson's answer and its next exercise, in a long lesson beside a short one."""

import re
from collections.abc import Callable, Iterator
from itertools import count
from urllib.parse import urlencode

from django.urls import reverse

from apps.lessons.models import Lesson
from apps.practice.models import Exercise
from tests.lessons.study.playing import right_answer, start
from tests.lessons.world import make_lesson

from .browser import Browser
from .material import SMALL, word_pairs
from .results import Figure, Result
from .sites import Site, copy_of, learner, studied
from .timing import Clock, interleaved, profile

SHORT, LONG = 200, 2_000
ROUNDS = 60
ONE_WRONG_IN = 3
ANSWER_PATH = re.compile(r'action="(/study/exercises/[^"]+/answer/)"')
NEXT_PATH = re.compile(r'"(/study/[^"]+/next/)"')


def lesson(clock: Clock) -> Iterator[Result]:
    for form, write in (("list", _terms), ("poem", _poem)):
        with copy_of(studied(SMALL)) as short_site, copy_of(studied(SMALL)) as long_site:
            short = Student(short_site, form, write, SHORT)
            long = Student(long_site, form, write, LONG)
            works = (short.prepare, short.answer, long.prepare, long.answer)
            _, few, _, many = interleaved(*works, rounds=ROUNDS, clock=clock)
            yield Result(
                f"Answer in a lesson and get the next exercise, {form} of {LONG:,} tidbits",
                Figure(many, "s"),
                Figure(few, "s", f"{SHORT} tidbits"),
                2,
                long.profile,
            )


class Student:
    def __init__(self, site: Site, form: str, write: Callable[[int], str], size: int) -> None:
        self.browser = Browser(site)
        self.lesson: Lesson = make_lesson(learner(), write(size), form=form)
        assert self.lesson.deck.entries.count() == size
        self.page = self.path = self.form = ""
        self.turns = count(1)

    def prepare(self) -> None:
        """Starts a session if the last has ended, and works out what to answer."""
        self.browser.site.use()
        turn = next(self.turns)
        if "/answer/" not in self.page:
            session = start(self.lesson, seed=turn)
            self.page = self.browser.get(reverse("practice:session", args=[session.uuid]))
        [self.path] = set(ANSWER_PATH.findall(self.page))
        answer = right_answer(Exercise.objects.get(uuid=self.path.split("/")[-3]))
        if turn % ONE_WRONG_IN == 0:
            answer |= {name: "something else" for name in answer if name.startswith("answer")}
        self.form = urlencode(answer, doseq=True)

    def answer(self) -> None:
        self.page = self.browser.post(self.path, self.form)
        if found := NEXT_PATH.search(self.page):
            self.page = self.browser.post(found[1], "")
        assert self.path not in self.page

    def profile(self) -> str:
        self.prepare()
        return profile(self.answer)


def _terms(size: int) -> str:
    """Each definition names the term before it, and so depends on it."""
    pairs = word_pairs(size)
    return "\n".join(
        f"{term} - a kind of {meaning} that is found beside the {pairs[number - 1][0]}"
        for number, (term, meaning) in enumerate(pairs)
    )


def _poem(size: int) -> str:
    lines = [f"And the {word} is in the {words}," for word, words in word_pairs(size)]
    stanzas = ("\n".join(lines[start : start + 4]) for start in range(0, size, 4))
    return "\n\n".join(("Words\nby Nobody", *stanzas))
