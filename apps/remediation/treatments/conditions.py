"""For a misread question: say what is being asked before answering it."""

import re

from apps.memory.sides import Side

from ..subjects import Question, Subject
from .case import Case
from .steps import Step, pick, recall

ROUNDS = 3
# The bundles' sentences are in English, where these few words give each condition away.
NEGATION = re.compile(r"\b(not|no|never|nothing|nobody|cannot)\b|n['’]t\b", re.IGNORECASE)
PERSONS = {
    "One person, who is speaking": re.compile(r"I\b"),
    "Several people, the speaker among them": re.compile(r"We\b"),
    "One other person": re.compile(r"(He|She)\b"),
    "Several others": re.compile(r"They\b"),
}
QUESTION, NEGATIVE, NEITHER = "A question", "A negative sentence", "Neither a question nor negative"


def spot_conditions(case: Case) -> list[Step]:
    subject = case.subject
    if subject.is_grammar:
        rounds = [_grammar_round(each, case) for each in subject.questions[:ROUNDS]]
    else:
        usual, *other_ways = subject.questions
        asked = [*other_ways, *(each.questions[-1] for each in case.siblings[:1]), usual]
        rounds = [_direction_round(each, case) for each in asked]
    return [*case.coached_picks("Read it closely"), *(step for each in rounds for step in each)]


def can_be_misread(subject: Subject) -> bool:
    return len(subject.questions) > 1


def _direction_round(question: Question, case: Case) -> list[Step]:
    prompt, kinds = question.sides.prompt, [each.asks for each in case.subject.questions]
    spot = pick("What does this ask for?", prompt, Side(question.asks), kinds, case.rng)
    return [*spot, recall(question)]


def _grammar_round(question: Question, case: Case) -> list[Step]:
    """Whether it asks, whether it is negative, or who its subject is. One choice alone is true."""
    prompt, rng = question.sides.prompt, case.rng
    person = next((each for each, words in PERSONS.items() if words.match(prompt.text)), None)
    traits = {QUESTION: prompt.text.endswith("?"), NEGATIVE: bool(NEGATION.search(prompt.text))}
    kinds = [kind for kind, holds in traits.items() if holds] or [NEITHER]
    if person and kinds == [NEITHER]:
        spot = pick("Who is the subject of this sentence?", prompt, Side(person), PERSONS, rng)
    else:
        wrong = [kind for kind in (*traits, NEITHER) if kind not in kinds]
        spot = pick("What kind of sentence is this?", prompt, Side(kinds[0]), wrong, rng)
    return [*spot, recall(question)]
