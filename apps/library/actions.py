"""What a learner can choose to do to one item or many."""

from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.content.messages import say_binned
from apps.jobs.models import Job

from .changes.running import Done


class Action(models.TextChoices):
    MOVE = "move", "Move to deck"
    SHARE = "share", "Also add to deck"
    TAG = "tag", "Add tags"
    UNTAG = "untag", "Remove tags"
    DUE = "due", "Set due date"
    FLAG = "flag", "Set flag"
    SUSPEND = "suspend"
    RESUME = "resume"
    REVIVE = "revive", "Bring back mastered"
    RESET = "reset", "Reset to new"
    REPLACE = "replace", "Find and replace…"
    MERGE = "merge", "Merge duplicates…"
    REMOVE = "remove", "Remove from this deck"
    DELETE = "delete", "Delete"


TOOLS = {Action.REPLACE: "library:replace", Action.MERGE: "library:merge"}
"""These have a page of their own, which asks for more."""


def report(request: HttpRequest, outcome: Done | Job, next_page: str) -> HttpResponse:
    if isinstance(outcome, Job):
        return redirect(outcome)
    say_binned(request, outcome.text, outcome.entry)
    return redirect(next_page)
