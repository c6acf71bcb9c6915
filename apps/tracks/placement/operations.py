from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from random import Random

from apps.accounts.locking import learner_lock
from apps.content.models import Deck
from apps.material.words import base_code
from apps.memory.seeds import seed_of

from ..bundles import Level
from ..knowledge import assumed_words, entry_key
from ..models import AssumedWord, Placement, Track
from ..operations.grammar import tick_level
from ..word_lists import WordList
from .estimate import last_rank_assumed
from .questions import (
    QUESTIONS,
    Question,
    grammar_bounds,
    in_teaching_order,
    next_question,
    questions_of,
    samples_in,
)

WORDS_BY_LEVEL = {Level.ADVANCED: 2000, Level.INTERMEDIATE: 400, Level.BEGINNER: 0}
"""For a language with no grammar to go by."""


def start_placement(*, track: Track, words: WordList, now: datetime) -> Placement:
    """What an earlier one assumed stands until this one is finished."""
    with learner_lock(track.owner_id):
        fresh = {"questions": [], "started_at": now}
        placement, _ = Placement.objects.update_or_create(track=track, defaults=fresh)
        _go_on(placement, words, [], now)
    return placement


def answer_placement(
    *, placement: Placement, words: WordList, number: int, answers: Sequence[str], now: datetime
) -> None:
    """An answer to a question that has one already changes nothing."""
    with learner_lock(placement.track.owner_id):
        placement.refresh_from_db(fields=["questions"])
        asked = questions_of(placement)
        if number == len(asked) > 0 and asked[-1].is_right is None:
            asked[-1].is_right = asked[-1].accepts(answers)
            _go_on(placement, words, asked, now)


def _go_on(placement: Placement, words: WordList, asked: list[Question], now: datetime) -> None:
    track = placement.track
    rng = Random(f"{seed_of(track.uuid)}:{placement.started_at}:{len(asked)}")
    if question := next_question(track, words, asked, rng):
        asked.append(question)
    else:
        count = _assume_words(track, words, asked)
        known, _ = grammar_bounds(track, asked)
        placement.grammar = [factor.key for factor in in_teaching_order(track)[:known]]
        placement.finished_at = now
        track.level = _level(track, known, count)
        track.save(update_fields=["level"])
        tick_level(track=track, now=now)
        # The reader begins a course for its own words alone.
        at_rest = Deck.objects.filter(areas__track=track, kind=Deck.Kind.COURSE, new_per_day=0)
        at_rest.update(new_per_day=None)
    placement.questions = QUESTIONS.dump_python(asked, mode="json", exclude_defaults=True)
    placement.save()


def _assume_words(track: Track, words: WordList, asked: Sequence[Question]) -> int:
    samples = samples_in(asked)
    last = last_rank_assumed(samples, words.size) if any(right for _, right in samples) else 0
    missed = {each.key for each in asked if each.choices and not each.is_right}
    assumed_words(track.owner, track.language).filter(reason=AssumedWord.Reason.PLACED).delete()
    assumed = [
        AssumedWord(
            owner=track.owner,
            language=base_code(track.language),
            key=entry_key(lemma, track.language),
            reason=AssumedWord.Reason.PLACED,
            rank=rank,
        )
        for rank, lemma in takewhile(lambda each: each[0] <= last, words.lemmas())
        if lemma not in missed
    ]
    AssumedWord.objects.bulk_create(assumed, ignore_conflicts=True, batch_size=500)
    return len(assumed)


def _level(track: Track, factors_known: int, words_known: int) -> Level:
    if factors := in_teaching_order(track):
        return factors[min(factors_known, len(factors) - 1)].level
    return next(level for level, least in WORDS_BY_LEVEL.items() if words_known >= least)
