"""What a teacher would ask about a text, found without a model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from apps.material.language import is_function_word
from apps.material.spans import span_of

from .candidates import candidates_in
from .outline import Kind, Outline
from .points import Candidate, KeyPoint, Tier
from .sections import Role
from .terms import Key, key_of

MAX_POINTS = 400
MAX_KEY_SENTENCES = 60
MAX_SPARE = 60
CHARACTERS_PER_POINT = 700
CHARACTERS_PER_FACT = 10_000
MIN_POINTS = 6


def key_points(outline: Outline, limit: int = MAX_POINTS) -> list[KeyPoint]:
    """In the order of the text. A list gives all its pairs, and a poem gives none."""
    return in_order(ranked_points(outline, limit)[0], outline.language)


def ranked_points(
    outline: Outline, limit: int = MAX_POINTS
) -> tuple[list[KeyPoint], list[KeyPoint]]:
    """Those to ask, and some for a learner who wants more. Each has the best first."""
    text = outline.text
    if outline.kind is Kind.LIST:
        return [
            KeyPoint(p.term.text, p.definition.text, span_of(text, p.start, p.end), stated=True)
            for p in outline.pairs
        ], []
    ranked = sorted(candidates_in(outline), key=lambda each: each.rank)
    taught = len({each.key for each in ranked if each.tier is Tier.TAUGHT})
    wanted = min(limit, MAX_KEY_SENTENCES, MIN_POINTS + len(text) // CHARACTERS_PER_POINT)
    choice = _Choice(ranked)
    chosen = choice.take({Tier.TAUGHT}, limit)
    summed_up = sum(
        len(part.sentences)
        for s in outline.sections
        if s.role is Role.SUMMARY
        for part in s.paragraphs
    )
    facts = max(len(text) // CHARACTERS_PER_FACT + summed_up // 2, MIN_POINTS - taught)
    chosen += choice.take({Tier.FACT}, min(facts, limit - len(chosen)))
    # The more terms a text teaches, the less it needs of anything else.
    fillers = max(MIN_POINTS - len(chosen), wanted - 3 * len(chosen))
    chosen += choice.take(
        {Tier.POSSIBLE_TERM, Tier.KEY_SENTENCE}, min(fillers, limit - len(chosen))
    )
    return chosen, choice.take(set(Tier), MAX_SPARE)


def in_order(points: Iterable[KeyPoint], language: str) -> list[KeyPoint]:
    """Each depends on the earlier ones whose concept it mentions."""
    earlier: dict[Key, int] = {}
    linked = []
    for position, point in enumerate(sorted(points, key=lambda each: each.span.start)):
        stems = key_of(point.definition, language)
        runs = {stems[at : at + size] for at in range(len(stems)) for size in range(1, 6)}
        depends_on = sorted(earlier[run] for run in runs if run in earlier)
        linked.append(replace(point, depends_on=tuple(depends_on)))
        name = point.concept.partition(" (")[0]
        if not is_function_word(name, language):
            earlier.setdefault(key_of(name, language), position)
    return linked


class _Choice:
    """Takes candidates, each concept once."""

    def __init__(self, ranked: list[Candidate]) -> None:
        self.ranked = ranked
        self.taken: dict[Key, KeyPoint] = {}
        self.uses: Counter[str] = Counter()

    def take(self, tiers: set[Tier], count: int) -> list[KeyPoint]:
        found: list[Candidate] = []
        for each in self._spread([c for c in self.ranked if c.tier in tiers], count):
            if len(found) >= count:
                break
            if self._is_new(each):
                self.taken[each.key] = each.point
                self.uses[each.point.definition] += 1
                found.append(each)
        return [each.point for each in sorted(found, key=lambda each: each.rank)]

    def _spread(self, ranked: list[Candidate], count: int) -> Iterator[Candidate]:
        """The best of each stretch of the text first, so that its end is covered."""
        if len(ranked) > count > 0:
            first = min(each.point.span.start for each in ranked)
            length = max(each.point.span.start for each in ranked) - first + 1
            stretches, covered = max(1, count * 2 // 3), set()
            for each in ranked:
                stretch = (each.point.span.start - first) * stretches // length
                if stretch not in covered and self._is_new(each):
                    covered.add(stretch)
                    yield each
        yield from ranked

    def _is_new(self, candidate: Candidate) -> bool:
        key, point = candidate.key, candidate.point
        if key in self.taken:
            return False
        if candidate.tier is Tier.TAUGHT:
            return self.uses[point.definition] < 3
        # Not "Samsa" after "Gregor Samsa".
        return not any(
            set(key) < set(other_key)
            or point.definition == other.definition
            or (point.span.start < other.span.end and other.span.start < point.span.end)
            for other_key, other in self.taken.items()
        )
