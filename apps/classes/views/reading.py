"""The pages that others see, with or without an account."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from apps.accounts.locking import locks_itself
from apps.accounts.sign_ups import may_sign_up
from apps.content.media import with_contents
from apps.content.models import Attachment
from apps.content.views import media_response
from apps.lessons.models import Lesson

from ..access import LoginNeeded, readable_share
from ..copies.jobs import job_on, say_copied
from ..copies.operations import copy_shared
from ..flipping import cards_shared_with, sides_for_reader
from ..models import Share
from ..queries import copy_of, entries_shared_with
from ..strangers import ask_who_they_are, has_asked

ITEMS_A_PAGE = 100
CARDS_PER_ROUND = 20
MEDIA_SECONDS = 3600


def by_share(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Gives the view the share of the token in its address."""

    @login_not_required
    @wraps(view)
    def opened(request: HttpRequest, token: str, **arguments: Any) -> HttpResponseBase:
        try:
            share = readable_share(request, token)
        except LoginNeeded:
            return redirect_to_login(reverse("classes:shared", args=[token]))
        return view(request, share, **arguments)

    return opened


@never_cache
@by_share
def flip(request: HttpRequest, share: Share) -> HttpResponse:
    """The browser asks a page of cards, and stores nothing."""
    page = Paginator(cards_shared_with(share.deck), CARDS_PER_ROUND).get_page(
        request.GET.get("page")
    )
    context = {"share": share, "deck": share.deck, "page": page}
    context |= {"cards": [sides_for_reader(card) for card in page]}
    return render(request, "classes/flip.html", context)


@by_share
@require_safe
@cache_control(private=True, max_age=MEDIA_SECONDS)
def media(request: HttpRequest, share: Share, digest: UUID) -> HttpResponseBase:
    items = entries_shared_with(share.deck).values("item")
    attached = Attachment.objects.filter(item__in=items, media=OuterRef("pk"))
    files = with_contents(share.deck.owner.media.filter(Exists(attached)))
    return media_response(request, get_object_or_404(files, digest=digest))


@never_cache
@by_share
def read(request: HttpRequest, share: Share) -> HttpResponse:
    deck, reader = share.deck, request.user
    shared = entries_shared_with(deck)
    entries = shared.select_related("item", "deck").order_by("deck", "position")
    copy = copy_of(reader, deck.pk) if reader.is_authenticated else None
    context = {
        "share": share,
        "deck": deck,
        "lesson": Lesson.objects.filter(deck=deck).select_related("revision__source").first(),
        "page": Paginator(entries, ITEMS_A_PAGE).get_page(request.GET.get("page")),
        "copy": copy,
        "may_sign_up": may_sign_up(request),
    }
    return render(request, "classes/shared.html", context)


@locks_itself
@by_share
def copy(request: HttpRequest, share: Share) -> HttpResponse:
    learner = request.user
    if not has_asked(request):
        return redirect(share)
    if not learner.is_authenticated:
        return ask_who_they_are(request)
    if share.deck.owner == learner:
        return redirect("library:deck", share.deck.uuid)
    had_one = copy_of(learner, share.deck_id) is not None
    deck = copy_shared(share=share, learner=learner, now=timezone.now()).deck
    if job := job_on(deck):
        return redirect(job)
    if had_one:
        return redirect("classes:updates", deck.uuid)
    say_copied(request, deck)
    return redirect("library:deck", deck.uuid)
