"""Asking a preview for more or fewer tidbits, and moving a tidbit's gap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from apps.content.search import fold
from apps.material.words import words_of

from ..exercises.gaps import occurrences
from .editing import bypassing, with_tidbits, without
from .limits import MAX_TIDBITS
from .values import Preview, TidbitDraft

MIN_STEP = 3
STEPS_PER_LESSON = 4
MAX_GAP_WORDS = 8


def spare(preview: Preview, ranking: Sequence[TidbitDraft]) -> list[TidbitDraft]:
    """Those that "more" would add."""
    held = preview.content.tidbits
    origins, concepts = {each.origin for each in held}, {fold(each.concept) for each in held}
    reworked = {each.spans for each in held if each.by_hand or each.by_model}
    unused = [
        each
        for each in ranking
        if not (each.origin in origins or fold(each.concept) in concepts or each.spans in reworked)
    ]
    return unused[: min(_step(preview), MAX_TIDBITS - len(held))]


def weakest(preview: Preview, ranking: Sequence[TidbitDraft]) -> list[TidbitDraft]:
    """Those that "fewer" would take away. What the learner has touched stays, and so does one."""
    touched = preview.edited | preview.dropped
    held = {
        (each.concept, each.spans): each
        for each in preview.content.tidbits
        if not (each.by_hand or each.by_model or each.origin in touched)
    }
    ranked = [held[key] for each in ranking if (key := (each.concept, each.spans)) in held]
    kept = len(preview.content.tidbits) - len(preview.dropped)
    return ranked[::-1][: max(0, min(_step(preview), kept - 1))]


def with_more(preview: Preview, ranking: Sequence[TidbitDraft]) -> Preview:
    content = preview.content
    tidbits = (*content.tidbits, *spare(preview, ranking))
    return replace(preview, content=with_tidbits(content, tidbits))


def with_fewer(preview: Preview, ranking: Sequence[TidbitDraft]) -> Preview:
    origins = {each.origin for each in weakest(preview, ranking)}
    return replace(preview, content=without(bypassing(preview.content, origins), origins))


def _step(preview: Preview) -> int:
    return max(MIN_STEP, len(preview.content.tidbits) // STEPS_PER_LESSON)


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    text: str
    after: str
    """All up to the next word."""
    is_in_gap: bool


def words_around_gap(tidbit: TidbitDraft, language: str) -> list[Word]:
    text = tidbit.definition
    words = list(words_of(text, language))
    gap_start, gap_end = next(iter(occurrences(tidbit.concept, text)), (0, 0))
    ends = [*(word.start for word in words[1:]), len(text)]
    return [
        Word(w.start, w.end, w.text, text[w.end : end], w.start < gap_end and gap_start < w.end)
        for w, end in zip(words, ends, strict=False)
    ]


def with_word_tapped(tidbit: TidbitDraft, words: list[Word], tapped: int) -> TidbitDraft:
    """A word beside the gap joins it, one at its edge leaves it, and any other becomes the gap."""
    gap = [index for index, word in enumerate(words) if word.is_in_gap]
    if len(gap) > 1 and tapped in (gap[0], gap[-1]):
        gap.remove(tapped)
    elif 0 < len(gap) < MAX_GAP_WORDS and _touches(words, gap, tapped):
        gap = sorted([*gap, tapped])
    else:
        gap = [tapped]
    concept = tidbit.definition[words[gap[0]].start : words[gap[-1]].end]
    if concept in tidbit.concept or tidbit.concept in concept:
        return replace(tidbit, concept=concept, by_hand=True)
    # The sentence does not define its new gap, and the old one's wrong answers are no use.
    tags = tuple("key_sentence" if tag == "definition" else tag for tag in tidbit.tags)
    return replace(tidbit, concept=concept, tags=tags, choices=(), rubric="", by_hand=True)


def _touches(words: list[Word], gap: list[int], tapped: int) -> bool:
    left = tapped if tapped < gap[0] else gap[-1]
    return tapped in (gap[0] - 1, gap[-1] + 1) and words[left].after in ("", " ", "-")
