"""The steps that treatments are made of. Each is an exercise, ready to be shown."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from apps.content.search import fold
from apps.memory.sides import Side
from apps.practice.matching import Strictness, normalise
from apps.tracks.gaps import Gaps

from ..subjects import BETWEEN_FORMS, Question, Subject

MOST_CHOICES = 4


@dataclass(frozen=True)
class Step:
    type: str
    content: dict[str, Any]


def note(
    title: str,
    *,
    subjects: Sequence[Subject] = (),
    explanation: str = "",
    quote: str = "",
    checklist: Sequence[dict[str, Any]] = (),
) -> Step:
    """Something to read. The explanation and its quote are a model's."""
    content = {
        "title": title,
        "subjects": [_shown(subject) for subject in subjects],
        "explanation": explanation,
        "quote": quote,
        "checklist": list(checklist),
    }
    return Step("repair_note", content)


def pick(
    instruction: str,
    prompt: Side,
    right: Side,
    wrong: Iterable[str],
    rng: Random,
    *,
    meaning: str = "",
    by_model: bool = False,
) -> list[Step]:
    """One step, or none where there is nothing to choose between."""
    others = {text.casefold(): text for text in wrong if text}
    others.pop(right.text.casefold(), None)
    if not others:
        return []
    texts = [right.text, *list(others.values())[: MOST_CHOICES - 1]]
    rng.shuffle(texts)
    content = {
        "instruction": instruction,
        "prompt": asdict(prompt),
        "meaning": meaning,
        "answer": asdict(right),
        "choices": [{"text": text} for text in texts],
        "by_model": by_model,
    }
    return [Step("repair_pick", content)]


def pick_among(question: Question, others: Iterable[Subject], rng: Random) -> list[Step]:
    """The question, with the other subjects' answers to the same sort of question beside it."""
    sides = question.sides
    alike = [
        each
        for other in others
        for each in other.contrasts
        if each.asks == question.asks and fold(each.sides.prompt.text) != fold(sides.prompt.text)
    ]
    if question.gaps:
        wrong = _misfits(question.gaps, [each.gaps for each in alike if each.gaps])
    else:
        also_right = set(map(fold, sides.accepted))
        answers = (each.sides.answer.text for each in alike)
        wrong = [text for text in answers if fold(text) not in also_right]
    return pick(question.asks, sides.prompt, sides.answer, wrong, rng, meaning=question.meaning)


def _misfits(gaps: Gaps, others: Iterable[Gaps]) -> list[str]:
    """Other sentences' forms that are wrong in these gaps, with no capital to give them away."""
    misfits = []
    for other in others:
        if len(other.forms) != len(gaps.forms) or gaps.accepts(other.forms):
            continue
        text = BETWEEN_FORMS.join(other.forms)
        initial = text[0]
        if gaps.opens_the_sentence:
            initial = "İ" if (initial, gaps.language) == ("i", "tr") else initial.upper()
        elif other.opens_the_sentence:
            initial = normalise(initial, gaps.language)
        misfits.append(initial + text[1:])
    return misfits


def recall(
    question: Question,
    *,
    notice: str = "",
    cue: str = "",
    with_hook: bool = False,
    seconds: int | None = None,
) -> Step:
    """Typed where the answer is short enough, and otherwise revealed and self-graded."""
    content = asdict(question.sides) | {
        "notice": notice,
        "instruction": question.asks,
        "free": question.free,
        "strictness": asdict(Strictness()),
        "cue": cue,
        "with_hook": with_hook,
        "seconds": seconds,
    }
    return Step("repair_recall" if question.typeable else "repair_reveal", content)


def write_hook(subject: Subject, idea: str) -> Step:
    return Step("repair_hook", {"subjects": [_shown(subject)], "idea": idea})


def _shown(subject: Subject) -> dict[str, Any]:
    return {
        "name": asdict(subject.name),
        "meaning": asdict(subject.meaning),
        "note": subject.note,
        "excerpt": subject.excerpt,
        "examples": [[asdict(side) for side in pair] for pair in subject.examples],
    }
