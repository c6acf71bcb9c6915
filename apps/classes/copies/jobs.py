"""Copying or updating a large deck. After each part it is a copy that has updates to get."""

from django.contrib import messages
from django.http import HttpRequest

from apps.content import tree
from apps.content.messages import say_binned
from apps.content.models import BinEntry, Deck
from apps.content.wording import counted
from apps.jobs.models import Job
from apps.memory.jobs import DeckTask, deck_of, entry_of


class CopyDeck(DeckTask):
    function = "apps.classes.copies.tasks.fill_copy"
    cancel_leaves = "cards that have been copied stay in your Library"

    def state_of(self, deck: Deck, job: Job) -> str:
        held = counted(tree.items_in_tree(deck).count(), "card")
        return f"Your copy has {held} so far. You can study it as it is, or delete it."

    def say_done(self, request: HttpRequest, job: Job) -> None:
        if deck := deck_of(job):
            say_copied(request, deck)


class UpdateCopy(DeckTask):
    function = "apps.classes.copies.tasks.update_copy"
    cancel_leaves = "changes that have been made stay"

    def state_of(self, deck: Deck, job: Job) -> str:
        return "Your copy keeps any changes made so far, and Get updates lists the rest."

    def say_done(self, request: HttpRequest, job: Job) -> None:
        say_updated(request, entry_of(job))


def say_copied(request: HttpRequest, deck: Deck) -> None:
    messages.success(request, f"{deck} is in your Library. Your progress in it is your own.")


def say_updated(request: HttpRequest, entry: BinEntry | None) -> None:
    binned = " What left it is in the bin." if entry else ""
    say_binned(request, f"Your copy is up to date, and your progress is kept.{binned}", entry)


def job_on(deck: Deck) -> Job | None:
    """The copying or updating that is under way."""
    return Job.objects.of(CopyDeck, UpdateCopy).about(deck).unfinished().first()
