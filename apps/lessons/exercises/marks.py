"""The validators that need no model, and the hooks that a template scores them through."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from rapidfuzz.distance import Indel

from apps.practice.matching import AnswerKey, Outcome, check
from apps.practice.models import Verdict

from .gaps import bare, tokens

STRAY_WORD_COST = 0.1
_DASH = re.compile("[-–—]")

HOOKS = {
    "standard": {},
    "strict": {Verdict.CLOSE: Verdict.WRONG},
    "lenient": {Verdict.CLOSE: Verdict.CORRECT},
}


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    given: str = ""
    reason: str = ""

    def through(self, hook: str) -> "Mark":
        return replace(self, verdict=HOOKS[hook].get(self.verdict, self.verdict))


NO_ANSWER = Mark(Verdict.WRONG, reason="no answer")


def right_if(condition: bool, given: str = "", reason: str = "") -> Mark:
    return Mark(Verdict.CORRECT, given) if condition else Mark(Verdict.WRONG, given, reason)


def mark_term(given: str, answers: Sequence[str], language: str) -> Mark:
    """As a flashcard's typed answer is checked."""
    result = check(given, AnswerKey(answers[0], tuple(answers[1:]), language=language))
    verdict = Verdict.WRONG if result.outcome == Outcome.ALSO_RIGHT else Verdict(result.outcome)
    return Mark(verdict, given, result.reason)


def mark_wording(given: str, answers: Sequence[str], threshold: float) -> Mark:
    """Word for word is correct, whatever the punctuation. Alike enough is close."""
    alike = likeness(given, answers)
    if threshold <= alike < 1:
        return Mark(Verdict.CLOSE, given, "not quite word for word")
    return right_if(alike == 1, given)


def mark_verbatim(given: str, answers: Sequence[str], threshold: float, language: str) -> Mark:
    """Only a slip of the keys is close. A word that is changed, added or left out is wrong."""
    mark = mark_wording(given, answers, threshold)
    if mark.verdict != Verdict.CLOSE:
        return mark
    nearest = max(answers, key=lambda answer: likeness(given, [answer]))
    if all(_is_slip(*change, language) for change in _changes(given, nearest)):
        return Mark(Verdict.CLOSE, given, "spelling slip")
    return Mark(Verdict.WRONG, given, "not word for word")


def _changes(given: str, answer: str) -> Iterator[tuple[list[str], list[str]]]:
    """Each run of words that differs: as it was typed, and as it should be."""
    typed, words = ([*map(bare, tokens(_DASH.sub(" ", text)))] for text in (given, answer))
    matcher = SequenceMatcher(None, typed, words, autojunk=False)
    for tag, typed_start, typed_end, start, end in matcher.get_opcodes():
        if tag != "equal":
            yield typed[typed_start:typed_end], words[start:end]


def _is_slip(typed: list[str], words: list[str], language: str) -> bool:
    if len(typed) != len(words):
        return "".join(typed) == "".join(words)
    marks = (mark_term(given, [word], language) for given, word in zip(typed, words, strict=True))
    return all(mark.verdict != Verdict.WRONG for mark in marks)


def likeness(given: str, answers: Sequence[str]) -> float:
    scores = (Indel.normalized_similarity(bare(given), bare(answer)) for answer in answers)
    return max(scores, default=0)


def in_order(given: Sequence[str], lines: Sequence[str]) -> list[bool]:
    """Which lines keep their order. One out of place does not cost those that it displaced."""
    opcodes = Indel.opcodes([bare(line) for line in given], [bare(line) for line in lines])
    kept = {b.b + offset for b in opcodes.as_matching_blocks() for offset in range(b.size)}
    return [index in kept for index in range(len(lines))]


def split_into_lines(typed: str, lines: Sequence[str]) -> list[str]:
    """What was typed for each line, wherever the line breaks were put. A dropped one gets "".

    Likeness is squared so that one whole line beats halves of two that begin alike.
    """
    lengths = [len(tokens(line)) for line in lines]
    words = tokens(typed)[: 2 * sum(lengths) + 20]
    bare_words = [bare(word) for word in words]
    # For each number of words used so far: the best score, and the lines that it gives.
    best: list[tuple[float, list[str]]] = [(0, []) for _ in range(len(words) + 1)]
    for line, length in zip(map(bare, lines), lengths, strict=True):
        row: list[tuple[float, list[str]]] = []
        for end in range(len(words) + 1):
            score, start = max(
                (best[at][0] + _fit("".join(bare_words[at:end]), line), at)
                for at in range(max(0, end - 2 * length), end + 1)
            )
            if row and row[-1][0] - STRAY_WORD_COST > score:
                row.append((row[-1][0] - STRAY_WORD_COST, row[-1][1]))
            else:
                row.append((score, [*best[start][1], " ".join("".join(words[start:end]).split())]))
        best = row
    return best[-1][1]


def _fit(typed: str, line: str) -> float:
    return Indel.normalized_similarity(typed, line) ** 2
