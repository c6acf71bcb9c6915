from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.board.queries import deck_tiles
from apps.content.access import owned_word_deck
from apps.content.messages import say_binned
from apps.content.models import Deck
from apps.leitner.workload import Workload
from apps.memory.operations.binning import delete_deck, start_deletion
from apps.memory.operations.decks import create_deck, save_deck
from apps.memory.queries import policy_of

from ..forms.decks import DeckSettingsForm, NewDeckForm
from ..queries import sole_items
from ..starters import add_starter_deck, starters


def index(request: LearnerRequest) -> HttpResponse:
    tiles = deck_tiles(Workload(request.user, timezone.now()))
    tiles.sort(key=lambda tile: tile.deck.name.casefold())
    return render(request, "library/index.html", {"tiles": tiles})


@require_POST
def add_starter(request: LearnerRequest) -> HttpResponse:
    starter = starters().get(request.POST.get("starter", ""))
    if starter is None:
        raise Http404
    deck = add_starter_deck(owner=request.user, starter=starter, now=timezone.now())
    messages.success(request, f"{deck} is ready to study.")
    return redirect("library:deck", deck.uuid)


def new_deck(request: LearnerRequest) -> HttpResponse:
    blank = Deck(owner=request.user, back_language=request.user.native_language)
    form = NewDeckForm(posted(request), instance=blank)
    if form.is_valid():
        deck = create_deck(owner=request.user, now=timezone.now(), **form.cleaned_data)
        return redirect("library:add", deck.uuid)
    return render(request, "library/new_deck.html", {"form": form})


def deck_settings(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = owned_word_deck(request, deck_id)
    form = DeckSettingsForm(posted(request), instance=deck)
    if form.is_valid():
        save_deck(deck=deck)
        messages.success(request, "Settings saved.")
        return redirect("library:deck", deck.uuid)
    context = {"deck": deck, "form": form, "scheduler": policy_of(deck).scheduler}
    return render(request, "library/deck_settings.html", context)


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
    lost = sole_items(deck).count()
    context = {"deck": deck, "lost": lost, "kept": deck.entries.count() - lost}
    return render(request, "library/delete_deck.html", context)
