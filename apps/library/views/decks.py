from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, own_page, posted
from apps.accounts.locking import locks_itself
from apps.classes.queries import shared_above
from apps.content import tree
from apps.content.access import deck_in_query, owned_word_deck
from apps.content.deck_names import SEPARATOR, parent_name
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.messages import say_binned
from apps.content.models import Deck, DeckItem
from apps.leitner.deck_counts import deck_counts
from apps.leitner.workload import Workload
from apps.memory.operations.binning import delete_deck, start_deletion
from apps.memory.operations.decks import create_deck, save_deck, set_archived, set_folded
from apps.memory.queries import policy_of

from ..deck_tree import DeckTree
from ..first_steps import FirstStepsForm, take_first_steps
from ..forms.decks import DeckSettingsForm, MoveDeckForm, NewDeckForm
from ..starters import add_starter_deck, starters

COPIED_FROM_PARENT = ("front_language", "back_language", "asks")


def index(request: LearnerRequest) -> HttpResponse:
    """With HTMX, only the tree."""
    counts = deck_counts(Workload(request.user, timezone.now()))
    decks = DeckTree(counts, find=request.GET.get("find", "")[:MAX_DECK_NAME_LENGTH])
    page = "library/tree/_tree.html" if request.htmx else "library/index.html"
    return render(request, page, {"tree": decks})


@require_POST
def fold(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    set_folded(deck=owned_word_deck(request, deck_id), folded=request.POST.get("folded") == "yes")
    return redirect("library:index")


@require_POST
def add_starter(request: LearnerRequest) -> HttpResponse:
    starter = starters().get(request.POST.get("starter", ""))
    if starter is None:
        raise Http404
    deck = add_starter_deck(owner=request.user, starter=starter, now=timezone.now())
    messages.success(request, f"{deck} is ready to study.")
    return redirect("library:deck", deck.uuid)


def first_steps(request: LearnerRequest) -> HttpResponse:
    form = FirstStepsForm(posted(request))
    if form.is_valid():
        now = timezone.now()
        return redirect(take_first_steps(learner=request.user, now=now, **form.cleaned_data))
    return render(request, "library/first_steps.html", {"form": form})


def new_deck(request: LearnerRequest) -> HttpResponse:
    """`?deck=` names a deck to make it inside."""
    blank = Deck(owner=request.user, back_language=request.user.native_language)
    initial = {}
    if parent := deck_in_query(request):
        initial = {name: getattr(parent, name) for name in COPIED_FROM_PARENT}
        initial["name"] = parent.name + SEPARATOR
    form = NewDeckForm(posted(request), instance=blank, initial=initial)
    if form.is_valid():
        deck = create_deck(owner=request.user, now=timezone.now(), **form.cleaned_data)
        _say_what_it_inherits(request, deck)
        return redirect("library:add", deck.uuid)
    context = {"form": form, "shared": parent and shared_above(parent, or_itself=True)}
    return render(request, "library/new_deck.html", context)


def deck_settings(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = owned_word_deck(request, deck_id)
    # The form writes to its instance even when it is refused, and the page shows the deck as it is.
    form = DeckSettingsForm(posted(request), instance=owned_word_deck(request, deck_id))
    if form.is_valid():
        save_deck(deck=form.instance)
        messages.success(request, "Settings saved.")
        if "paused" in form.changed_data or parent_name(deck.name) != parent_name(
            form.instance.name
        ):
            _say_what_it_inherits(request, form.instance)
        return redirect("library:deck", deck.uuid)
    context = {
        "deck": deck,
        "form": form,
        "scheduler": policy_of(deck).scheduler,
        "beneath": tree.beneath(deck).count(),
        "limits_above": tree.above(deck).exclude(new_per_day=None, reviews_per_day=None),
    }
    return render(request, "library/deck_settings.html", context)


def move(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = _owned_tree_deck(request, deck_id)
    form = MoveDeckForm(posted(request), deck=deck)
    if form.is_valid():
        deck.name = form.new_name
        save_deck(deck=deck)
        parent = parent_name(deck.name)
        where = f"inside {parent}" if parent else "inside no other deck"
        messages.success(request, f"{deck.short_name} is now {where}.")
        _say_what_it_inherits(request, deck)
        return redirect("library:deck", deck.uuid)
    context = {"deck": deck, "form": form, "beneath": tree.beneath(deck).count()}
    return render(request, "library/tree/move.html", context)


@require_POST
def archive(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = set_archived(deck=_owned_tree_deck(request, deck_id), archived=True)
    messages.success(request, f"{deck} is archived. Its history is kept.")
    return redirect("library:deck", deck.uuid)


@require_POST
def bring_back(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = _owned_tree_deck(request, deck_id)
    while deck.archived:  # It may have been archived, and then a deck above it too.
        set_archived(deck=deck, archived=False)
        deck.refresh_from_db()
    messages.success(request, f"{deck} is back{', and still paused' if deck.paused else ''}.")
    return redirect(own_page(request.POST.get("next", "")) or "library:index")


@locks_itself
def delete(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = owned_word_deck(request, deck_id)
    if request.method == "POST":
        now = timezone.now()
        if job := start_deletion(deck=deck, now=now):
            return redirect(job)
        entry = delete_deck(deck=deck, now=now)
        say_binned(request, f"Moved {deck} to the bin.", entry)
        return redirect("library:index")
    items, beneath = tree.items_in_tree(deck), tree.beneath(deck)
    others = request.user.decks.exclude(pk__in=tree.with_all_beneath(deck))
    kept = items.filter(id__in=DeckItem.objects.filter(deck__in=others).values("item")).count()
    context = {
        "deck": deck,
        "lost": items.count() - kept,
        "kept": kept,
        "beneath": beneath.count(),
        "archived": 0 if deck.archived else beneath.filter(archived=True).count(),
    }
    return render(request, "library/delete_deck.html", context)


def _owned_tree_deck(request: LearnerRequest, deck_id: UUID) -> Deck:
    deck = owned_word_deck(request, deck_id)
    if not deck.is_in_tree:
        raise Http404
    return deck


def _say_what_it_inherits(request: LearnerRequest, deck: Deck) -> None:
    if deck.paused_by_parent:
        messages.warning(request, "It is paused for as long as the deck above it is.")
    if shared := shared_above(deck):
        messages.warning(request, f"You share {shared}, so others can read this deck too.")
