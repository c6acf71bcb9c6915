"""Choosing a session's exercises: which tidbits, and how each is asked."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice
from random import Random

from apps.leitner.exams.shares import first_today
from apps.memory.schedulers.adaptive import AdaptiveState, Phase
from apps.practice.models import Judgement

from ..exercises.catalogue import templates_for
from ..exercises.syllabus import Point, Syllabus
from ..exercises.types import LESSON_TYPES
from ..exercises.types.base import Ask
from ..exercises.types.lines import ColdOpen
from ..models import Modality
from .priority import priority
from .queries import tidbit_records
from .tuning import Tuning, is_locked

LEARNING_LEVEL = 1.25
STANZA_LEVEL = 4
"""Reached after two good days, so on the first day that could bring mastery."""
HIGHEST_LEVEL = 4.5
ODDS_A_LEVEL = 4
"""Each step of difficulty away from a tidbit's level divides a template's chance by this."""
ODDS_IF_UNTRIED = 3
MOST_CONSIDERED = 100
MIN_NEW = 3


@dataclass(frozen=True)
class Step:
    ask: Ask
    points: list[Point]
    questions: int = 1
    """What it counts for. Today counts tidbits, and one exercise may ask several."""

    @property
    def identity(self) -> tuple[str, frozenset[Point]]:
        return self.ask.template.template_id, frozenset(self.points)

    @property
    def rank(self) -> tuple[bool, int, int]:
        template = self.ask.template
        return LESSON_TYPES[template.type].comes_last, template.difficulty, self.points[0].index


def level_of(point: Point, day: int) -> float:
    """How hard an exercise it is ready for, on the templates' scale: a step for each good day."""
    memory = point.card.memory
    if not isinstance(memory, AdaptiveState) or memory.phase == Phase.LEARNING:
        return LEARNING_LEVEL
    good_days = sum(each < day for each in memory.good_days)
    return min(2 + good_days - (not memory.recent[-1]), HIGHEST_LEVEL)


class Agenda:
    def __init__(self, syllabus: Syllabus, tuning: Tuning, now: datetime, rng: Random) -> None:
        deck = syllabus.lesson.deck
        self.syllabus, self.tuning, self.now, self.rng = syllabus, tuning, now, rng
        self.day = deck.owner.study_day(now)
        self.records = tidbit_records(syllabus.lesson)
        self.for_exam = first_today(deck, now)
        self.asks = [
            Ask(template, tuning.config(template), syllabus)
            for template in templates_for(tuning.form).values()
            if tuning.weight(template) and not is_locked(template)
        ]
        judgements = Judgement.objects.filter(card__item__entries__deck=deck)
        self.tried = set(judgements.values_list("card", "attempt__exercise__type").distinct())
        self.steps: list[Step] = []

    def draw(self, section: int | None = None) -> list[Step]:
        """An exam's share, what is due, the new, then the rest; a short lesson comes round."""
        queue = sorted(self._open_points(section), key=self._urgency)
        queue.sort(key=lambda point: point.card.pk not in self.for_exam)
        met = [point for point in queue if self.records[point.item.pk].last_seen]
        queue = queue[:MOST_CONSIDERED]
        self.steps = list(islice(self._stanzas_to_type(), self.tuning.exercises))
        asked = Counter(point for step in self.steps for point in step.points)
        while queue and len(self.steps) < self.tuning.exercises:
            point = min(queue, key=asked.__getitem__)
            if step := self._step_for(point, sorted(met, key=asked.__getitem__)):
                self.steps.append(step)
                asked.update(step.points)
                met += [each for each in step.points if each not in met]
            else:
                queue.remove(point)
        return sorted(self.steps, key=lambda step: step.rank)

    def draw_for_today(self, *, new: int, at_most: int | None) -> list[Step]:
        """Each once: the exam's share or, with none, what is due and the next new ones.

        A new one is asked alone if it can be, as its stanza would begin more than were counted.
        """
        points = self.syllabus.points
        unseen = [each for each in points if (each.card.last_day or 0) < self.day]
        due = [p for p in unseen if p.card.due_day is not None and p.card.due_day <= self.day]
        fresh = [each for each in points if each.card.due_day is None][:new]
        wanted = [each for each in points if each.card.pk in self.for_exam] or due + fresh
        wanted = wanted[: at_most or MOST_CONSIDERED]
        met = [each for each in wanted if self.records[each.item.pk].last_seen]
        asked: set[Point] = set()
        for point in wanted:
            peers = [each for each in met if each not in asked]
            if point not in asked and (
                step := self._step_for(point, peers, alone=point not in met)
            ):
                counted = set(wanted).intersection(step.points) - asked
                self.steps.append(replace(step, questions=len(counted)))
                asked.update(step.points)
        return sorted(self.steps, key=lambda step: step.rank)

    def _open_points(self, number: int | None) -> list[Point]:
        """New tidbits come from the first section that has any, or the first few if it is short."""
        points, sections = self.syllabus.points, self.syllabus.sections
        if chosen := next((each for each in sections if each.number == number), None):
            return [point for point in points if point.index in chosen.indexes]
        new = [point.index for point in points if point.card.due_day is None]
        if len(new) <= MIN_NEW or not sections:
            return points
        end = next(each.indexes.stop for each in sections if new[MIN_NEW - 1] in each.indexes)
        return [
            point
            for point in points
            if point.index < end or point.card.due_day is not None or point.card.pk in self.for_exam
        ]

    def _stanzas_to_type(self) -> Iterator[Step]:
        """Left to chance, a stanza could be mastered without once being typed whole."""
        ask = next((each for each in self.asks if each.template.type == ColdOpen.name), None)
        if ask is None or not self.syllabus.is_poem:
            return
        for point in self.syllabus.points:
            step = Step(ask, LESSON_TYPES[ColdOpen.name].group(ask, point, []))
            is_untried = step.points[:1] == [point] and not self._has_tried(step, point)
            if is_untried and self._suits_modality(step) and self._level(step) >= STANZA_LEVEL:
                yield step

    def _urgency(self, point: Point) -> tuple[int, float]:
        due_day = point.card.due_day
        tier = 1 if due_day is None else 0 if due_day <= self.day else 2
        needed = [self.records[each.item.pk] for each in self.syllabus.prerequisites(point)]
        if due_day is None and (self.syllabus.is_poem or self.syllabus.sections):
            return tier, point.index
        return tier, -priority(self.records[point.item.pk], needed, self.now)

    def _step_for(self, point: Point, peers: list[Point], *, alone: bool = False) -> Step | None:
        taken = {step.identity for step in self.steps}
        groups = (
            (ask, LESSON_TYPES[ask.template.type].group(ask, point, peers)) for ask in self.asks
        )
        steps = [Step(ask, points) for ask, points in groups if points]
        # Each preference gives way when nothing else is possible.
        for is_preferred in (self._suits_modality, self._is_within_reach):
            steps = [step for step in steps if is_preferred(step)] or steps
        steps = [step for step in steps if step.identity not in taken]
        steps = [step for step in steps if alone and len(step.points) == 1] or steps
        steps = [step for step in steps if self._uses(step) < self.tuning.exercises / 2] or steps
        odds = [self._odds(step, point) for step in steps]
        return self.rng.choices(steps, odds)[0] if steps else None

    def _suits_modality(self, step: Step) -> bool:
        its_own = Modality.TYPING if step.ask.template.is_typed else Modality.TAPPING
        return self.tuning.modality in (Modality.MIXED, its_own)

    def _is_within_reach(self, step: Step) -> bool:
        return step.ask.template.difficulty <= self._level(step) + 1 + self.tuning.difficulty

    def _level(self, step: Step) -> float:
        return min(level_of(point, self.day) for point in step.points)

    def _has_tried(self, step: Step, point: Point) -> bool:
        return (point.card.pk, step.ask.template.type) in self.tried

    def _odds(self, step: Step, point: Point) -> float:
        template = step.ask.template
        # A hard tidbit is asked a little more gently than an easy one.
        level = level_of(point, self.day) + self.tuning.difficulty - (point.difficulty - 2) / 6
        fit: float = ODDS_A_LEVEL ** -abs(template.difficulty - level)
        novelty = 1 if self._has_tried(step, point) else ODDS_IF_UNTRIED
        return self.tuning.weight(template) * fit * novelty / (1 + self._uses(step))

    def _uses(self, step: Step) -> int:
        return sum(each.ask is step.ask for each in self.steps)
