"""A teacher, and simulated pupils who answer through the runner. Its words are model-written."""

from datetime import datetime, timedelta
from random import Random

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.classes.assignments import studying
from apps.classes.assignments.delivery import bring_up_to_date
from apps.classes.assignments.operations import assign
from apps.classes.joining.codes import open_code
from apps.classes.joining.operations import add_roster
from apps.classes.models import Assignment, Team, Work
from apps.classes.operations import create_class
from apps.content.drafts import ItemDraft
from apps.content.models import Deck
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items
from apps.practice.batches import asked_again, next_batch
from apps.practice.models import Exercise, Verdict
from apps.practice.operations.answers import submit_answer
from apps.practice.papers.operations import hand_in

PUPILS = 25
DAYS = 9
TRIES = 3
LAST_WEEK = {"kitchen": "cocina", "chair": "silla", "door": "puerta", "floor": "suelo"}
LAST_WEEK |= {"ceiling": "techo", "window": "ventana", "stairs": "escalera", "bed": "cama"}
THIS_WEEK = {"to ask for": "pedir", "to ask (a question)": "preguntar", "to bring": "traer"}
THIS_WEEK |= {"to carry": "llevar", "to know (a fact)": "saber", "to know (a person)": "conocer"}
THIS_WEEK |= {"to look for": "buscar", "to find": "encontrar"}
TRAPS = {"pedir": "preguntar", "saber": "conocer", "traer": "llevar", "suelo": "cielo"}


def make_class(*, teacher: Learner, now: datetime) -> Team:
    began, rng = now - timedelta(days=DAYS), Random(0)
    with learner_lock(teacher.pk):
        team = create_class(
            owner=teacher, name="Spanish 8B", teacher_name="Demo teacher", now=began
        )
        place = team.memberships.get()
        names = [f"Simulated pupil {number:02}" for number in range(1, PUPILS + 1)]
        pupils = add_roster(teacher=place, names=names, now=began)
        open_code(teacher=place, days=7, now=now)
        house = _deck(teacher, "Around the house", LAST_WEEK, began)
        verbs = _deck(teacher, "Friday’s verbs", THIS_WEEK, began)
        today = teacher.study_date(now)
        plan = [
            (house, house.name, Assignment.Goal.ONCE, -3, [8]),
            (house, "House test", Assignment.Goal.TEST, -2, [2]),
            (verbs, verbs.name, Assignment.Goal.TWO_DAYS, 2, [2, 1]),
        ]
        days_worked = {}
        for deck, title, goal, days, worked in plan:
            due_on = today + timedelta(days=days)
            each = assign(
                teacher=place, deck=deck, title=title, goal=goal, due_on=due_on, now=began
            )
            days_worked[each] = worked
    for pupil in pupils:
        skill, diligence = rng.uniform(0.45, 0.98), rng.uniform(0.6, 1.4)
        for assignment, worked in days_worked.items():
            work = pupil.work.get(assignment=assignment)
            for days_ago in (each for each in worked if rng.random() < diligence):
                with learner_lock(pupil.learner_id):
                    _sit(work, pupil.learner, skill, rng, now - timedelta(days=days_ago))
    return team


def _deck(owner: Learner, name: str, words: dict[str, str], now: datetime) -> Deck:
    deck = create_deck(owner=owner, name=name, front_language="en", back_language="es", now=now)
    add_items(deck=deck, drafts=[ItemDraft(*pair) for pair in words.items()], now=now)
    return deck


def _sit(work: Work, learner: Learner, skill: float, rng: Random, now: datetime) -> None:
    def answer_to(exercise: Exercise) -> str:
        right: str = exercise.content["answer"]["text"]
        return (
            right if rng.random() < skill - 0.25 * (right in TRAPS) else TRAPS.get(right, "no sé")
        )

    copy = bring_up_to_date(work, learner, now)
    if work.assignment.is_test:
        session = studying.start_test(work=work, copy=copy, now=now)
        drafts = {each.position: answer_to(each) for each in session.exercises.order_by("position")}
        hand_in(session=session, drafts=drafts, now=now + timedelta(minutes=2))
        return
    session = studying.study(work=work, copy=copy, now=now)
    waiting = next_batch(session, now).exercises
    for _ in range(TRIES):
        missed = []
        for exercise in waiting:
            now += timedelta(seconds=rng.randint(4, 12))
            answer = {"answer": answer_to(exercise)}
            if submit_answer(exercise=exercise, answer=answer, now=now).verdict != Verdict.CORRECT:
                missed.append(exercise.asked_id)
        waiting = asked_again(session, missed, now)
