"""Gathers an episode's material, and says which causes it allows."""

from random import Random

from apps.content.models import Item

from .causes import Cause
from .evidence import misses_of
from .models import ErrorEpisode
from .neighbours import nearby, prerequisites, siblings, subjects_of
from .sentences import for_practice
from .subjects import factor_of, grammar_subject, subject_of
from .treatments.case import Case
from .treatments.checklist import can_slip
from .treatments.conditions import can_be_misread

SIBLINGS = 3
SLOW_MS = 15_000


def case_of(episode: ErrorEpisode, *, seed: str) -> Case:
    item, native = episode.item, episode.owner.native_language
    if found := factor_of(item):
        bundle, factor = found
        subject = grammar_subject(bundle, factor, for_practice(episode, factor, bundle.code))
        peers = [each for each in bundle.factors if each.level == factor.level and each != factor]
        others = [grammar_subject(bundle, each) for each in peers[:SIBLINGS]]
    else:
        subject = subject_of(episode.card, native)
        others = subjects_of(nearby(item)[:SIBLINGS], native)
    rivals = subjects_of([episode.confused_with], native) if episode.confused_with else []
    return Case(
        subject=subject,
        misses=misses_of(episode),
        siblings=others,
        prerequisites=prerequisites(item, native),
        rival=next(iter(rivals), None),
        rng=Random(seed),
    )


def possible_causes(episode: ErrorEpisode) -> list[Cause]:
    item = episode.item
    subject, misses = subject_of(episode.card, episode.owner.native_language), misses_of(episode)
    if not subject.questions or not subject.questions[0].sides.prompt.text:
        return [Cause.FAULTY] if not subject.questions else [Cause.FORGOT, Cause.FAULTY]
    was_slow = episode.misses.filter(attempt__latency_ms__gte=SLOW_MS).exists()
    was_timed = was_slow or any(miss.timed_out for miss in misses)
    allowed = {
        Cause.MISREAD: can_be_misread(subject),
        Cause.SLIP: can_slip(subject, misses),
        Cause.MIXED_UP: siblings(item).exists(),
        Cause.OUT_OF_TIME: was_timed and subject.questions[0].typeable,
        # Grammar is asked by a new sentence each time, and Test Me can flag a bad one.
        Cause.FAULTY: item.kind != Item.Kind.FACTOR,
    }
    return [cause for cause in Cause if allowed.get(cause, True)]
