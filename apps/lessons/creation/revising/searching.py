"""Finding any passage of an old text in a new one, in the same words or slightly different ones."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from apps.lessons.exercises.gaps import bare
from apps.lessons.reading.quotes import find_quote, inside_word
from apps.material.spans import ends_sentence, span_of

from ..values import Range
from .pairing import MIN_LIKENESS, likeness

# All in characters.
NEIGHBOURS = 40
SEED_LENGTH = 12
EDGE_LENGTH = 20
MAX_EDGE_DRIFT = 200

SEEDS = 5
INNER_WEIGHT = 3
BREAK_WEIGHT = 2


def new_place(span: Range, old: str, new: str, *, shift: int = 0) -> Range | None:
    """`shift` is how far the text around it is thought to have moved."""
    return _unchanged(span, old, new, shift) or _reworded(span, old, new, shift)


def _unchanged(span: Range, old: str, new: str, shift: int) -> Range | None:
    """Words that the text has several times stay among the same neighbours, if those are left."""
    start, end = span
    for before, after in ((NEIGHBOURS, NEIGHBOURS), (NEIGHBOURS, 0), (0, NEIGHBOURS)):
        first = max(0, start - before)
        if (at := _nearest(new, old[first : end + after], first + shift)) is not None:
            place = at + start - first, at + end - first
            if [inside_word(new, cut) for cut in place] == [inside_word(old, cut) for cut in span]:
                return place
    found = find_quote(new, old[start:end])
    return (found.start, found.end) if found else None


def _reworded(span: Range, old: str, new: str, shift: int) -> Range | None:
    passage = span_of(old, *span)
    wording = (bare(passage.text),)
    drift = min(MAX_EDGE_DRIFT, NEIGHBOURS + len(passage.text) // 2)
    offers = []
    for guess in _guesses(passage.start, passage.end, old, new, shift):
        start = _edge(old, passage.start, new, guess, drift, is_start=True)
        end = _edge(old, passage.end, new, guess, drift, is_start=False)
        if start < end:
            offers.append((likeness(wording, (bare(new[start:end]),)), start, end))
    for alike, start, end in sorted(offers, reverse=True):
        words = new[start:end]
        # What the old text had elsewhere is another passage, however alike.
        if alike >= MIN_LIKENESS and (words in old[slice(*span)] or words not in old):
            return start, end
    return None


def _guesses(start: int, end: int, old: str, new: str, shift: int) -> Iterator[int]:
    """How far it may have moved, going by short stretches in it and beside it."""
    size = min(SEED_LENGTH, max(2, (end - start) // 3))
    inside = (start + (end - start - size) * step // (SEEDS - 1) for step in range(SEEDS))
    seeds = [(at, size) for at in inside]
    seeds += [(max(0, start - SEED_LENGTH), SEED_LENGTH), (end, SEED_LENGTH)]
    found = ((at, _nearest(new, old[at : at + length], at + shift)) for at, length in seeds)
    guesses = [shift, *(place - at for at, place in found if place is not None)]
    yield from {guess // EDGE_LENGTH: guess for guess in guesses}.values()


def _edge(old: str, at: int, new: str, shift: int, drift: int, *, is_start: bool) -> int:
    """The cut in `new` that looks most like that at `at`, chiefly on the passage's own side."""
    before, after = old[max(0, at - EDGE_LENGTH) : at], old[at : at + EDGE_LENGTH]

    def fit(cut: int) -> tuple[float, int]:
        left, right = new[max(0, cut - EDGE_LENGTH) : cut], new[cut : cut + EDGE_LENGTH]
        lefts, rights = map(Indel.normalized_similarity, (before, after), (left, right))
        score = lefts + INNER_WEIGHT * rights if is_start else INNER_WEIGHT * lefts + rights
        # This keeps a whole sentence whole.
        score += BREAK_WEIGHT * (_is_break(left, right) == _is_break(before, after))
        return score, -abs(cut - at - shift)

    own = 0 if is_start else -1
    places = range(max(-own, at + shift - drift), min(len(new) - own, at + shift + drift))
    cuts = (cut for cut in places if not new[cut + own].isspace() and not inside_word(new, cut))
    return max(cuts, key=fit, default=len(new) if is_start else 0)


def _is_break(left: str, right: str) -> bool:
    return ends_sentence(left.rstrip()) or left[-1:] in "\n" or right[:1] in "\n"


def _nearest(text: str, words: str, expected: int) -> int | None:
    expected = max(0, expected)
    later = text.find(words, expected)
    reach = max(0, 2 * expected - later) if later >= 0 else 0
    earlier = text.rfind(words, reach, expected + len(words))
    return next((at for at in (earlier, later) if at >= 0), None)
