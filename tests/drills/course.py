"""A small Italian pack, and a learner who plays its course. The sentences are model-written."""

from itertools import product

from django.utils import timezone

from apps.drills.course.operations import learn_word, start_sitting
from apps.drills.course.questions import question_of
from apps.practice.planning import Waiting
from apps.tracks.course import Course
from tests.lexicon import files
from tests.sessions import answer, current

WHO = {"Il gatto": "The cat", "Il cane": "The dog", "Il bambino": "The child", "Tom": "Tom"}
DOES = {"vede": "sees", "mangia": "eats", "vuole": "wants", "compra": "buys"}
WHAT = {"il pane": "the bread", "il pesce": "the fish", "il caffè": "the coffee"}
PAIRS = [
    (f"{WHO[who]} {DOES[does]} {WHAT[what]}.", f"{who} {does} {what}.")
    for who, does, what in product(WHO, DOES, WHAT)
]
PAIRS += [
    ("The child sees the fish.", "Il bimbo vede il pesce."),
    ("The dog sees Tom.", "Il cane vede Tom."),
]
MEANINGS = {
    **{"il": "the", "gatto": "cat", "cane": "dog", "bambino": "child", "bimbo": "child"},
    **{"vedere": "to see", "mangiare": "to eat", "volere": "to want", "comprare": "to buy"},
    **{"pane": "bread", "pesce": "fish", "caffè": "coffee", "casa": "house", "grande": "big"},
}


def add_italian(folder):
    files.add(files.pairs(folder, PAIRS), files.stardict(folder, MEANINGS), language="it")


def sitting(track, **choices):
    return start_sitting(track=track, now=timezone.now(), **choices)


def course(track):
    return Course(track, timezone.now())


def right_answer(exercise):
    if exercise.type in ("translation", "typed"):
        return exercise.content["answer"]["text"]
    question = question_of(exercise)
    by_type = {"word_choice": question.meaning, "word_gap": question.form}
    return by_type.get(exercise.type, question.text)


def next_exercise(session, track, steps=None):
    """Learns whatever is taught on the way."""
    while isinstance(step := current(session), Waiting):
        word = step.context["question"].word
        learn_word(session=session, course=course(track), word=word)
        if steps is not None:
            steps.append(("teach", word))
    return step


def play(track, miss=(), **choices):
    """A whole sitting, missing each listed word once. Returns its steps."""
    session, steps, miss = sitting(track, **choices), [], set(miss)
    while exercise := next_exercise(session, track, steps):
        word = exercise.card.item.front
        answer(session, {"give_up": "on"} if word in miss else {"answer": right_answer(exercise)})
        miss.discard(word)
        steps.append((exercise.type.removeprefix("word_"), word))
    return steps
