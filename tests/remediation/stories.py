"""Learners who make mistakes, and what they do about them."""

import re

from django.utils import timezone

from apps.leitner.operations import open_session
from apps.memory.schedulers import Rating
from apps.practice.models import Verdict
from apps.practice.operations.judgements import overturn
from apps.practice.operations.sessions import end_session
from apps.remediation.operations.practising import confirm_cause, open_practice
from apps.remediation.operations.suggesting import ask_why
from tests.drills.scripts import start
from tests.factories import days, make_deck, review
from tests.sessions import answer, current

KNOWING = {
    "to know (a person)": "kennen",
    "to know (a fact)": "wissen",
    "the dog": "der Hund",
    "to go": "gehen",
}
PERSON, FACT, DOG, GO = KNOWING


def known_deck(learner, words=KNOWING, **fields):
    """Typed from English into German. Every card was known a month ago, and is due."""
    fields = {"front_language": "en", "back_language": "de", "ask_by": "typed"} | fields
    deck = make_deck(learner, words, **fields)
    for item in deck.items.all():
        for card in item.cards.all():
            review(card, Rating.GOOD, timezone.now() - days(30))
    return deck


def right_response(exercise):
    content = exercise.content
    if "choices" in content:
        texts = [choice["text"] for choice in content["choices"]]
        return {"choice": texts.index(content["answer"]["text"])}
    if content.get("frame"):
        filled = re.fullmatch("(.+)".join(map(re.escape, content["frame"])), content["key"][0])
        return {f"gap{number}": form for number, form in enumerate(filled.groups(), start=1)}
    if "buttons" in content:
        return {"rating": 3}
    return {"answer": content["answer"]["text"]} if "answer" in content else {}


def sit(session, wrong=None):
    """Answers to the end. `wrong` has, by prompt, what to give before the right answer."""
    left = {prompt: list(responses) for prompt, responses in (wrong or {}).items()}
    attempts = []
    while exercise := current(session):
        queued = left.get(exercise.content.get("prompt", {}).get("text"))
        response = queued.pop(0) if queued else right_response(exercise)
        response = {"answer": response} if isinstance(response, str) else response
        attempts.append(answer(session, response))
    return attempts


def practise(deck, wrong=None):
    session = open_session(learner=deck.owner, kind="practise", deck=deck, now=timezone.now())
    return sit(session, wrong)


def miss_sentences(track, typed=None, *, count):
    """Translates into the language, and owns up to the grammar. `typed` has answers by prompt."""
    session = start(track, prompts=count, way="into")
    while exercise := current(session):
        given = (typed or {}).get(exercise.content["prompt"]["text"], "Das falsch.")
        grammar = answer(session, {"answer": given}).standing_judgements.get(card=exercise.card)
        overturn(judgement=grammar, verdict=Verdict.WRONG, now=timezone.now())


def stop(session):
    end_session(session=session, now=timezone.now())


def start_repair(episode, cause, rival=None):
    confirm_cause(episode=episode, cause=cause, rival=rival, now=timezone.now())
    return open_practice(episode=episode, now=timezone.now())


def repair(episode, cause, rival=None):
    attempts = sit(start_repair(episode, cause, rival))
    episode.refresh_from_db()
    return [attempt.exercise for attempt in attempts]


def repaired(item, cause, rival=None):
    episode = ask_why(item=item, now=timezone.now())
    repair(episode, cause, rival)
    return episode
