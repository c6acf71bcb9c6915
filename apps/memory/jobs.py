"""The long work on decks and the bin, as the learner sees it. It is done in `tasks`.

After every batch the Library is in a state that the learner could have made by hand, so work that
stops can be finished or undone.
"""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from apps.content import tree
from apps.content.messages import say_binned
from apps.content.models import BinEntry, Deck, DeckItem
from apps.content.wording import counted
from apps.jobs.models import Job
from apps.jobs.work import Task

from .queries import cards_to_move


class DeckTask(Task):
    """Work on one deck, whose id is the argument `deck_id`."""

    resumes = True

    def state_of(self, deck: Deck, job: Job) -> str:
        """How a stopped job has left the deck."""
        raise NotImplementedError

    def explain(self, job: Job) -> str:
        deck = deck_of(job)
        return f"{super().explain(job)} {self.state_of(deck, job) if deck else ''}".strip()

    def next_page(self, job: Job) -> str:
        deck = deck_of(job)
        return reverse("library:deck", args=[deck.uuid]) if deck else reverse("library:index")


class Reschedule(DeckTask):
    function = "apps.memory.tasks.move_deck_cards"
    cancel_leaves = "cards that are done stay on the new scheduler, and the rest on the old one"

    def state_of(self, deck: Deck, job: Job) -> str:
        if left := cards_to_move(deck).count():
            return (
                f"The deck has {counted(left, 'card')} left on the old scheduler or intervals, and "
                "can be studied as it is. To go back, save the old ones in its settings."
            )
        return "None of the deck’s cards is left on the old scheduler."

    def next_page(self, job: Job) -> str:
        deck = deck_of(job)
        return reverse("library:moving", args=[deck.uuid]) if deck else super().next_page(job)


class DeleteDeck(DeckTask):
    function = "apps.memory.tasks.move_deck_to_bin"
    cancel_leaves = "cards that have gone to the bin stay there until you restore them"

    def state_of(self, deck: Deck, job: Job) -> str:
        items = counted(tree.items_in_tree(deck).count(), "card")
        held = f"The deck is still in your Library, with {items}."
        if binned := _items_in(entry_of(job)):
            return f"{held} You can restore {counted(binned, 'card')} from the bin."
        return held

    def say_done(self, request: HttpRequest, job: Job) -> None:
        if entry := entry_of(job):
            say_binned(request, f"Moved {entry} to the bin.", entry)


class Restore(Task):
    function = "apps.memory.tasks.restore_from_bin"
    resumes = True
    cancel_leaves = "cards that are back stay, and the rest wait in the bin"

    def explain(self, job: Job) -> str:
        if left := _items_in(entry_of(job)):
            return f"{super().explain(job)} The bin still has {counted(left, 'card')} of it."
        return super().explain(job)

    def next_page(self, job: Job) -> str:
        return reverse("library:index")

    def say_done(self, request: HttpRequest, job: Job) -> None:
        if message := job.result.get("message"):
            messages.success(request, message)


class EmptyBin(Task):
    """The learner loses sight of it all at once, so there is nothing to go back to."""

    function = "apps.memory.tasks.finish_emptying"
    resumes = True
    can_cancel = False

    def next_page(self, job: Job) -> str:
        return reverse("library:bin")


def deck_of(job: Job) -> Deck | None:
    return Deck.objects.filter(pk=job.arguments["deck_id"]).first()


def entry_of(job: Job) -> BinEntry | None:
    """The removal that the job makes or restores, while it is in the bin."""
    return BinEntry.objects.filter(pk=job.arguments.get("entry_id", 0), emptied=False).first()


def _items_in(entry: BinEntry | None) -> int:
    return (
        DeckItem.with_bin.filter(bin_entry=entry).values("item").distinct().count() if entry else 0
    )
