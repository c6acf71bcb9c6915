"""The pages that others see, with or without an account."""

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from apps.accounts.locking import locks_itself
from apps.accounts.sign_ups import may_sign_up
from apps.content.models import Attachment
from apps.lessons.models import Lesson

from ..access import readable_share
from ..copies.jobs import job_on, say_copied
from ..copies.operations import copy_shared
from ..queries import copy_of, entries_shared_with
from ..strangers import ask_who_they_are, has_asked

ITEMS_A_PAGE = 100


@login_not_required
@never_cache
def read(request: HttpRequest, token: str) -> HttpResponse:
    share = readable_share(request, token)
    deck, reader = share.deck, request.user
    shared = entries_shared_with(deck)
    entries = shared.select_related("item", "deck").order_by("deck", "position")
    copy = copy_of(reader, deck.pk) if reader.is_authenticated else None
    context = {
        "share": share,
        "deck": deck,
        "lesson": Lesson.objects.filter(deck=deck).select_related("revision__source").first(),
        "page": Paginator(entries, ITEMS_A_PAGE).get_page(request.GET.get("page")),
        "has_media": Attachment.objects.filter(item__in=shared.values("item")).exists(),
        "copy": copy,
        "may_sign_up": may_sign_up(request),
    }
    return render(request, "library/sharing/shared.html", context)


@locks_itself
@login_not_required
def copy(request: HttpRequest, token: str) -> HttpResponse:
    share, learner = readable_share(request, token), request.user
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
        return redirect("library:updates", deck.uuid)
    say_copied(request, deck)
    return redirect("library:deck", deck.uuid)
