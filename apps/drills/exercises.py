from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.llm.endpoint import model_is_configured
from apps.memory.models import Card
from apps.practice.exercises.base import Answer, ExerciseType
from apps.practice.exercises.typed import TypedForm
from apps.practice.grading import Grade, Ruling
from apps.practice.models import Attempt, Exercise, Method, Session, Verdict
from apps.practice.planning import Plan
from apps.tracks.models import Track
from apps.tracks.operations.course import note_seen

from .by_rule import marked, rows_by_rule
from .forms import GapsForm
from .judge import ask_judge
from .marking import NOT_A_TRANSLATION, addresses_the_judge
from .translations import Translation, translation_of, typed_in


class Translate(ExerciseType):
    """Options: `translation`. Its grammar and each of its words get a judgement of their own."""

    name = "translation"
    template = "drills/_prompt.html"
    verdict_template = "drills/_verdict.html"
    form_class = TypedForm
    outlives_its_cards = True  # It is in the journal, perhaps with a note.

    def applies_to(self, card: Card) -> bool:
        return False  # A card is not enough: it takes a sentence, which `plan_of` brings.

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        translation: Translation = plan.options["translation"]
        return translation.model_dump(mode="json")

    def form(self, exercise: Exercise, data: Answer | None = None) -> forms.Form:
        frame = exercise.content.get("frame")
        return GapsForm(data, frame=frame) if frame else super().form(exercise, data)

    def grade(self, attempt: Attempt) -> Grade:
        translation, typed = translation_of(attempt), typed_in(attempt)
        verdict, method, note = Verdict.WRONG, Method.CHECKER, ""
        rows = {}
        if not typed:
            note = "You gave no answer."
        elif translation.question.is_matched_by(typed):
            verdict = Verdict.CORRECT
        elif translation.frame:
            note = "If what you wrote is right too, press Change."
        elif addresses_the_judge(typed, [translation.prompt.text, *translation.key]):
            note = NOT_A_TRANSLATION
        elif model_is_configured():
            verdict, method = Verdict.UNGRADED, Method.MODEL
        else:
            marking = marked(translation, typed)
            verdict, note = Verdict(marking.verdict), marking.note
            rows = rows_by_rule(translation, marking)
            method = Method.SELF if verdict == Verdict.UNGRADED else Method.CHECKER
        cards = _cards(translation)
        rulings = [Ruling(card.pk, *rows.get(card.uuid, (verdict, ""))) for card in cards]
        overall = {} if verdict == Verdict.UNGRADED else {"verdict": verdict, "note": note}
        return Grade(rulings, method, feedback={"overall": overall})

    def answered(self, attempt: Attempt) -> None:
        translation, now = translation_of(attempt), attempt.answered_at
        owner = attempt.exercise.session.owner
        note_seen(learner=owner, sentence=translation.sentence, now=now)
        track = Track.with_bin.filter(owner=owner, uuid=translation.track).first()
        if track is None:
            return
        run_id = translation.run
        track.journal.create(
            attempt_id=attempt.pk,
            sentence_key=translation.sentence_key,
            sentence_run=owner.runs.get(uuid=run_id) if run_id else None,
            created_at=now,
        )
        if attempt.verdict == Verdict.UNGRADED and model_is_configured():
            ask_judge(attempt=attempt, now=now)

    def slow_seconds(self, exercise: Exercise) -> float:
        return 120


def plan_of(translation: Translation) -> Plan | None:
    """None if every card that it tests has been deleted."""
    cards = [card for card in _cards(translation) if card.bin_entry_id is None]
    return Plan(Translate.name, cards[0], {"translation": translation}) if cards else None


def _cards(translation: Translation) -> list[Card]:
    ids = [target.card for target in translation.targets]
    found = Card.with_bin.for_asking().in_bulk(ids, field_name="uuid")
    return [found[each] for each in ids if each in found]


TYPES = [Translate()]
