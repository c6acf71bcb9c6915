"""What the lesson types share: a template fills in the question, and each part gets one mark."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from random import Random
from typing import Any, ClassVar

from apps.content.models import Item
from apps.memory.models import Card
from apps.practice.exercises.base import ExerciseType
from apps.practice.grading import Grade, Ruling
from apps.practice.matching import diff
from apps.practice.models import Attempt, Exercise, Method, Session, Verdict
from apps.practice.planning import Plan

from ...models import Goal
from ..config import Config
from ..fields import field_of
from ..gaps import bare, hint_for, initials
from ..marks import (
    NO_ANSWER,
    Mark,
    mark_term,
    mark_verbatim,
    mark_wording,
    right_if,
)
from ..own_words import mark_paraphrase
from ..passages import excerpts_for
from ..schema import Template
from ..state import state_of
from ..syllabus import Point, Syllabus

Content = dict[str, Any]
LONGEST_TYPED_ANSWER = 1000


@dataclass(frozen=True)
class Ask:
    """A template, about to be used on a lesson."""

    template: Template
    config: Config
    syllabus: Syllabus
    offers_hint: bool = False
    model_distractors: Sequence[str] = ()
    goal: str = ""
    """The session's, which may not be the lesson's."""

    def field(self, name: str, point: Point) -> str:
        return field_of(name, point, self.syllabus, position=self.config.position)

    def prompt(self, point: Point) -> str:
        return self.template.prompt({n: self.field(n, point) for n in self.template.named_fields})

    def answer(self, point: Point) -> str:
        return self.field(self.template.answer_field, point)

    def fits(self, point: Point) -> bool:
        has_fields = all(self.field(name, point) for name in self.template.named_fields)
        return has_fields and len(self.answer(point)) <= LONGEST_TYPED_ANSWER

    def plan(self, points: Sequence[Point], *, step: int | None = None) -> Plan:
        options = {"ask": self, "points": points, "step": step}
        return Plan(self.template.type, points[0].card, options)


class LessonType(ExerciseType):
    """Its plans come from `Ask.plan`. Its content has one of `parts` for each card."""

    verdict_template = "lessons/exercises/verdict.html"
    method: ClassVar[Method] = Method.CHECKER
    comes_last: ClassVar[bool] = False
    spots_mix_ups: ClassVar[bool] = False

    def applies_to(self, card: Card) -> bool:
        return card.item.kind == Item.Kind.TIDBIT

    @abstractmethod
    def group(self, ask: Ask, point: Point, peers: Sequence[Point]) -> list[Point]:
        """The tidbits that asking about this one would test, or none if it cannot be asked.

        `peers` are those that the learner has met, the most pressing first.
        """

    @abstractmethod
    def question(self, ask: Ask, points: Sequence[Point], rng: Random) -> Content:
        """Adds to the content. `secrets` and `hides_cited` say what the source must not show."""

    @abstractmethod
    def marks(self, attempt: Attempt, content: Content) -> list[Mark]:
        """One for each part."""

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> Content:
        ask: Ask = plan.options["ask"]
        points: Sequence[Point] = plan.options["points"]
        template, language = ask.template, ask.syllabus.language
        content: Content = {
            "step": plan.options["step"],
            "template_id": template.template_id,
            "name": template.display_name,
            "instruction": template.instruction,
            "validator": template.validator,
            "feedback": template.feedback,
            "hook": template.adaptive_hook,
            "config": ask.config.model_dump(exclude_unset=True),
            "is_verbatim": (ask.goal or ask.syllabus.lesson.goal) == Goal.VERBATIM,
            "is_term": template.answer_field == "concept",
            "prompt": {"text": ask.prompt(points[0]), "language": language},
            "parts": [part(point, ask.answer(point)) for point in points],
        } | self.question(ask, points, rng)

        answers = [each["answer"] for each in content["parts"]]
        secrets = content.pop("secrets", answers)
        hides_cited = content.pop("hides_cited", not content["is_term"])
        excerpts = excerpts_for(points)
        gives_hint = ask.offers_hint and template.validator in ("exact", "fuzzy")
        return content | {
            "answer": {"text": "\n".join(answers), "language": language},
            "hint": _hint(secrets, ask.config) if gives_hint else "",
            "passages": [excerpt.shown() for excerpt in excerpts],
            "masked": [excerpt.shown(secrets, hide_cited=hides_cited) for excerpt in excerpts],
        }

    def grade(self, attempt: Attempt) -> Grade:
        content = attempt.exercise.content
        parts = content["parts"]
        gave_up = attempt.response["give_up"]
        marks = [NO_ANSWER] * len(parts) if gave_up else self.marks(attempt, content)
        owned = Card.with_bin.filter(owner=attempt.exercise.session.owner_id)
        cards = owned.in_bulk([each["card"] for each in parts], field_name="uuid")
        card_of = {str(uuid): card for uuid, card in cards.items()}
        rulings, by_card = [], {}
        for each, mark in zip(parts, marks, strict=True):
            if card := card_of.get(each["card"]):
                verdict = mark.through(content["hook"]).verdict
                mixed_up = self.spots_mix_ups and verdict == Verdict.WRONG
                other = _answered_by(mark.given, card) if mixed_up else None
                rulings.append(Ruling(card.pk, verdict, mark.reason, mistaken_for_id=other))
                by_card[each["card"]] = _feedback(mark, each["answer"], content)
        given = "\n".join(mark.given for mark in marks).strip()
        return Grade(rulings, self.method, feedback={"given": given, "parts": by_card})

    def hint_was_shown(self, exercise: Exercise) -> bool:
        return bool(exercise.content.get("hint")) and state_of(exercise).hint_shown

    def slow_seconds(self, exercise: Exercise) -> float:
        """Time to think, to read the question, and to type the answer on a phone."""
        content = exercise.content
        read = len(content["prompt"]["text"]) + sum(len(p["prompt"]) for p in content["parts"])
        return 20 + 10 * len(content["parts"]) + read / 10 + len(content["answer"]["text"]) * 0.75


def part(point: Point, answer: str, *, prompt: str = "", accepted: Sequence[str] = ()) -> Content:
    return {
        "card": point.key,
        "prompt": prompt,
        "answer": answer,
        "accepted": list(accepted),
        "notes": point.item.notes,
        "hooks": point.item.hooks,
    }


def mark_typed(given: str, answers: Sequence[str], content: Content) -> Mark:
    """By the template's validator, which is `exact` or `fuzzy`."""
    config = Config(**content["config"])
    if not given:
        return NO_ANSWER
    if config.first_letters and bare(given) == initials(answers[0]):
        return right_if(True, given)
    if content["validator"] == "fuzzy":
        if content.get("is_verbatim"):
            return mark_verbatim(given, answers, config.threshold, content["answer"]["language"])
        if config.self_grade:
            language, question = content["answer"]["language"], content["prompt"]["text"]
            return mark_paraphrase(given, answers, config.threshold, language, question)
        return mark_wording(given, answers, config.threshold)
    if content["is_term"]:
        return mark_term(given, answers, content["answer"]["language"])
    return mark_wording(given, answers, threshold=1)


def shuffled(pieces: Sequence[str], rng: Random) -> list[str]:
    """Never in the right order, unless all are the same."""
    mixed = rng.sample(pieces, len(pieces))
    return mixed[1:] + mixed[:1] if [*map(bare, mixed)] == [*map(bare, pieces)] else mixed


def _hint(secrets: Sequence[str], config: Config) -> str:
    if config.first_letters:  # The usual hint would be the answer.
        return hint_for(secrets[0], "word_count", characters=0) if secrets else ""
    return hint_for("\n".join(secrets), config.hint, characters=config.hint_characters)


def _feedback(mark: Mark, answer: str, content: Content) -> Content:
    compares = content["feedback"] == "diff" and mark.verdict in (Verdict.WRONG, Verdict.CLOSE)
    pieces = diff(mark.given, answer) if compares and mark.given else []
    # A comparison of two unrelated texts is only noise.
    shared = sum(len(piece.text) for piece in pieces if piece.kind == "same")
    readable = shared >= 0.6 * max(len(answer), len(mark.given))
    return {"given": mark.given, "diff": [asdict(piece) for piece in pieces if readable]}


def _answered_by(given: str, card: Card) -> int | None:
    """The other tidbit of the lesson whose concept or definition this is."""
    others = Item.objects.filter(entries__deck__entries__item=card.item_id).exclude(pk=card.item_id)
    wanted = bare(given)
    rows = others.values_list("pk", "front", "back") if wanted else []
    return next((pk for pk, *sides in rows if wanted in map(bare, sides)), None)
