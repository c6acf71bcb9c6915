"""What may be deleted because something else was. A new cascade must be thought about here."""

from django.db import models

from apps.accounts.models import Learner
from tests.world import own_models

HISTORY = {
    *("memory.card", "memory.reviewevent", "memory.tally"),
    *("practice.session", "practice.exercise", "practice.attempt", "practice.judgement"),
    *("drills.journalentry", "remediation.errorepisode", "remediation.intervention"),
    *("remediation.transferattempt", "lessons.question", "lessons.statement"),
}


def history_lost_with(model, seen=frozenset()):
    lost = set()
    for relation in model._meta.get_fields(include_hidden=True):
        is_cascade = getattr(relation, "on_delete", None) is models.CASCADE
        if is_cascade and relation.related_model not in seen:
            child = relation.related_model
            lost |= {child._meta.label_lower} | history_lost_with(child, seen | {model})
    return lost & HISTORY


def test_no_row_takes_history_with_it_but_its_own():
    repairs = {"remediation.intervention", "remediation.transferattempt"}
    of_a_card = {"memory.reviewevent", "memory.tally", "practice.judgement"}
    of_a_card |= {"remediation.errorepisode", *repairs}
    of_an_answer = {"practice.judgement", "drills.journalentry"}
    of_a_lesson = {"lessons.question", "lessons.statement"}
    found = {
        model._meta.label_lower: lost
        for model in own_models()
        if model is not Learner and (lost := history_lost_with(model))
    }
    assert found == {
        # These go only when the bin is emptied.
        "content.item": {"memory.card", *of_a_card},
        "memory.card": of_a_card,
        "content.deck": of_a_lesson,
        "lessons.lesson": of_a_lesson,
        "tracks.track": {"drills.journalentry"},
        "practice.exercise": {"practice.attempt", *of_an_answer},
        # These go only with the account, or with one of the above.
        "practice.session": {"practice.exercise", "practice.attempt", *of_an_answer},
        "practice.attempt": of_an_answer,
        "lessons.question": {"lessons.statement"},
        # An episode also goes when the last of its misses is taken back.
        "remediation.errorepisode": repairs,
        "remediation.intervention": {"remediation.transferattempt"},
    }
