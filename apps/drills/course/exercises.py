"""The rungs below translation. Options: `question`."""

from abc import abstractmethod
from dataclasses import asdict
from datetime import datetime
from random import Random
from typing import Any

from django import forms

from apps.lessons.exercises.state import state_of
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from apps.practice.exercises.base import ExerciseType
from apps.practice.exercises.questions import frozen_sides
from apps.practice.exercises.typed import TypedForm
from apps.practice.grading import Grade, Ruling
from apps.practice.matching import MAX_ANSWER_LENGTH, Piece, diff
from apps.practice.models import Attempt, Exercise, Method, Session, Verdict
from apps.practice.planning import Plan
from apps.tracks.operations.course import doubt_looked_up, doubt_neighbours, note_seen

from ..rules.alignment import pieces_of
from ..rules.marker import Marked
from .ladder import Rung
from .marking import Mark, mark_dictation, mark_gap, mark_tiles
from .questions import WordQuestion, question_of


class WordForm(TypedForm):
    looked_up = forms.CharField(
        max_length=MAX_ANSWER_LENGTH, required=False, help_text="Lemmas, with spaces between."
    )

    def clean(self) -> dict[str, Any]:
        return {**super().clean(), "looked_up": self.cleaned_data.get("looked_up", "")}


class WordExercise(ExerciseType):
    verdict_template = "drills/course/_verdict.html"
    form_class = WordForm

    @abstractmethod
    def mark(self, question: WordQuestion, typed: str) -> Mark: ...

    def differences(self, question: WordQuestion, typed: str) -> list[Piece]:
        return pieces_of(Marked(typed, question.whole(as_heard=True)).pairs)

    def applies_to(self, card: Card) -> bool:
        return False  # It takes the word's list too, which `plan_for` brings.

    def build(self, plan: Plan, session: Session, now: datetime, rng: Random) -> dict[str, Any]:
        question: WordQuestion = plan.options["question"]
        stored = question.model_dump(mode="json", exclude_defaults=True)
        return frozen_sides(plan.card) | {"question": stored}

    def as_it_reads_now(self, exercise: Exercise) -> dict[str, Any]:
        content = super().as_it_reads_now(exercise)
        return content | frozen_sides(exercise.asked) if exercise.card else content

    def grade(self, attempt: Attempt) -> Grade:
        exercise, typed = attempt.exercise, attempt.response["answer"]
        question = question_of(exercise)
        verdict, reason = self.mark(question, typed) if typed else (Verdict.WRONG, "no answer")
        is_confirmed = question.is_check and verdict == Verdict.CORRECT and not attempt.hint_used
        ruling = Ruling(exercise.asked_id, verdict, reason, Rating.EASY if is_confirmed else None)
        pieces = self.differences(question, typed) if typed and verdict != Verdict.CORRECT else []
        feedback = {"given": typed, "diff": [asdict(piece) for piece in pieces]}
        return Grade([ruling], Method.CHECKER, feedback=feedback)

    def hint_was_shown(self, exercise: Exercise) -> bool:
        return state_of(exercise).hint_shown

    def answered(self, attempt: Attempt) -> None:
        question, learner = question_of(attempt.exercise), attempt.exercise.session.owner
        if question.example:
            note_seen(learner=learner, sentence=question.text, now=attempt.answered_at)
        if lemmas := attempt.response.get("looked_up", "").split():
            doubt_looked_up(learner=learner, language=question.language, lemmas=lemmas)
        if question.is_check and attempt.verdict == Verdict.WRONG:
            doubt_neighbours(learner=learner, language=question.language, word=question.word)

    def slow_seconds(self, exercise: Exercise) -> float:
        return 60


class WordChoice(WordExercise):
    name = Rung.CHOICE.value
    template = "drills/course/_choice.html"

    def mark(self, question: WordQuestion, typed: str) -> Mark:
        is_right = typed.split() == question.meaning.split()
        return Verdict.CORRECT if is_right else Verdict.WRONG, ""

    def differences(self, question: WordQuestion, typed: str) -> list[Piece]:
        return []


class WordTiles(WordExercise):
    name = Rung.TILES.value
    template = "drills/course/_tiles.html"

    def mark(self, question: WordQuestion, typed: str) -> Mark:
        return mark_tiles(question, typed)


class WordGap(WordExercise):
    name = Rung.GAP.value
    template = "drills/course/_gap.html"

    def mark(self, question: WordQuestion, typed: str) -> Mark:
        return mark_gap(question, typed)

    def differences(self, question: WordQuestion, typed: str) -> list[Piece]:
        return diff(typed, question.form)


class WordDictation(WordExercise):
    name = Rung.DICTATION.value
    template = "drills/course/_dictation.html"

    def mark(self, question: WordQuestion, typed: str) -> Mark:
        return mark_dictation(question, typed)


TYPES = [WordChoice(), WordTiles(), WordGap(), WordDictation()]
