"""Which lines, entries or sentences of an old text are which of a new one."""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from math import prod

from rapidfuzz.distance import Indel, Levenshtein

from apps.lessons.exercises.gaps import bare

Wording = tuple[str, ...]
"""A line or a sentence alone, or a term and its definition."""
Pairs = dict[int, int]
"""From an index in the old to one in the new."""

MIN_LIKENESS = 0.66
MIN_LIKENESS_IF_MOVED = 0.8
# Each reworded line is compared with this many neighbours, and this many from further off.
CANDIDATES = 4
FRAGMENTS_LOOKED_UP = 12
MAX_HOLDERS = 20


def pair(old: Sequence[Wording], new: Sequence[Wording]) -> Pairs:
    """First what is unchanged, then what has only moved, then what is slightly reworded."""
    anchors = _in_step(old, new)
    pairs = anchors | _equal(old, new, anchors)
    bare_old, bare_new = ([tuple(map(bare, each)) for each in side] for side in (old, new))
    pairs |= _reworded(bare_old, bare_new, pairs, anchors)
    pairs |= _equal(bare_old, bare_new, pairs)
    return _uncrossed(old, pairs)


def likeness(old: Wording, new: Wording) -> float:
    """From 0 to 1, for `bare` text. An entry that keeps its term or definition is alike enough."""
    sides = [Indel.normalized_similarity(*both) for both in zip(old, new, strict=True)]
    if len(sides) > 1 and max(sides) == 1:
        return MIN_LIKENESS + (1 - MIN_LIKENESS) * min(sides)
    return prod(sides)


def _in_step(old: Sequence[Wording], new: Sequence[Wording]) -> Pairs:
    """As a diff finds them, so that each return of a refrain is known by its neighbours."""
    numbers = {wording: number for number, wording in enumerate((*old, *new))}
    edits = Levenshtein.editops([numbers[each] for each in old], [numbers[each] for each in new])
    blocks = edits.as_matching_blocks()
    return {block.a + step: block.b + step for block in blocks for step in range(block.size)}


def _equal(old: Sequence[Wording], new: Sequence[Wording], pairs: Pairs) -> Pairs:
    waiting: defaultdict[Wording, deque[int]] = defaultdict(deque)
    for index, wording in enumerate(old):
        if index not in pairs:
            waiting[wording].append(index)
    taken = set(pairs.values())
    return {
        waiting[wording].popleft(): index
        for index, wording in enumerate(new)
        if index not in taken and waiting[wording]
    }


def _reworded(
    old: Sequence[Wording], new: Sequence[Wording], pairs: Pairs, anchors: Pairs
) -> Pairs:
    """The most alike first. Between the same unchanged lines, less likeness is enough."""
    left = _Index({index: each for index, each in enumerate(old) if index not in pairs})
    old_anchors, new_anchors = [-1, *anchors, len(old)], [-1, *anchors.values(), len(new)]
    offers = []
    for index in set(range(len(new))) - set(pairs.values()):
        gap = bisect(new_anchors, index)
        expected = [old_anchors[end] + index - new_anchors[end] for end in (gap - 1, gap)]
        for other in left.candidates(new[index], expected):
            has_moved = bisect(old_anchors, other) != gap
            alike = likeness(old[other], new[index])
            if alike >= (MIN_LIKENESS_IF_MOVED if has_moved else MIN_LIKENESS):
                offers.append((-alike, has_moved, abs(other - expected[0]), other, index))
    found: Pairs = {}
    taken = set()
    for *_, other, index in sorted(offers):
        if other not in found and index not in taken:
            found[other] = index
            taken.add(index)
    return found


def _uncrossed(old: Sequence[Wording], pairs: Pairs) -> Pairs:
    """Lines with the same words keep their order among themselves."""
    repeats = defaultdict(list)
    for index in sorted(pairs):
        repeats[old[index]].append(index)
    uncrossed: Pairs = {}
    for indexes in repeats.values():
        uncrossed.update(zip(indexes, sorted(pairs[each] for each in indexes), strict=True))
    return uncrossed


class _Index:
    """Names the few old lines worth comparing with a new one. Comparing all would be quadratic."""

    def __init__(self, wordings: dict[int, Wording]) -> None:
        self.wordings = wordings
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        for index, wording in wordings.items():
            for fragment in dict.fromkeys(_fragments(wording)):
                self.holders[fragment].append(index)

    def candidates(self, wording: Wording, expected: list[int]) -> set[int]:
        near = {at + step for at in expected for step in range(-CANDIDATES, CANDIDATES + 1)}
        holders = (self.holders.get(each) for each in dict.fromkeys(_fragments(wording)))
        rarest = sorted((each for each in holders if each and len(each) <= MAX_HOLDERS), key=len)
        votes = Counter(index for each in rarest[:FRAGMENTS_LOOKED_UP] for index in each)
        return (near & self.wordings.keys()) | {index for index, _ in votes.most_common(CANDIDATES)}


def _fragments(wording: Wording) -> Iterator[str]:
    """Runs of letters stand in for words, so that unspaced scripts need no rules."""
    for side in wording:
        for size in (2, 8) if side.isascii() else (2, 4):
            yield from (side[at : at + size] for at in range(max(1, len(side) - size + 1)))
