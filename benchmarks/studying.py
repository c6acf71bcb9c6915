"""What a learner waits for most often: the next card and a search."""

from collections.abc import Iterator
from functools import partial

from anki.collection import Collection
from anki.scheduler.v3 import CardAnswer

from apps.practice.batches import BATCH_SIZE

from .browser import Browser
from .material import LARGE, SMALL, anki_collection
from .results import Figure, Result
from .sites import copy_of, studied
from .timing import Clock, Work, interleaved, profile


def answer(clock: Clock) -> Iterator[Result]:
    for ask_by, work in (("flashcard", "A flashcard answer"), ("typed", "A typed answer")):
        with (
            copy_of(studied(SMALL)) as small_site,
            copy_of(studied(LARGE)) as large_site,
            anki_collection(LARGE) as collection,
        ):
            few, many = Browser(small_site, ask_by=ask_by), Browser(large_site, ask_by=ask_by)
            times = interleaved(
                *(few.player.answer_a_batch, _batch_of(few.bare)),
                *(many.player.answer_a_batch, _batch_of(many.bare)),
                _batch_of(partial(_anki_answer, collection)),
                rounds=7,
                clock=clock,
            )
            small, small_bare, large, large_bare, anki = (each / BATCH_SIZE for each in times)
            for size, browser, ours, bare in (
                (SMALL, few, small, small_bare),
                (LARGE, many, large, large_bare),
            ):
                browser.site.use()
                figures = Figure(ours, "s"), Figure(bare, "s", "bare view")
                show = partial(profile, browser.player.answer_a_batch)
                yield Result(f"{work} and its planning, {size:,} cards", *figures, 4, show)
            name, ours_large = f"{work} and its planning, {LARGE:,} cards", Figure(large, "s")
            yield Result(name, ours_large, Figure(small, "s", f"{SMALL:,} cards"), 1.3)
            if ask_by == "flashcard":
                yield Result(name, ours_large, Figure(anki, "s", "Anki, with no request"), None)


def _batch_of(work: Work) -> Work:
    return lambda: [work() for _ in range(BATCH_SIZE)]


def _anki_answer(collection: Collection) -> None:
    queued = collection.sched.get_queued_cards().cards[0]
    card = collection.get_card(queued.card.id)
    card.start_timer()
    card.question()
    given = collection.sched.build_answer(card=card, states=queued.states, rating=CardAnswer.GOOD)
    collection.sched.answer_card(given)
