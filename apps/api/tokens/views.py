from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.http import LearnerRequest, posted

from ..addresses import ANKICONNECT, V1
from .forms import TokenForm
from .operations import create_token, revoke_token


@never_cache
def tokens(request: LearnerRequest) -> HttpResponse:
    """A new secret is in the reply itself. A redirect would have to store it on the way."""
    form, secret = TokenForm(posted(request), owner=request.user), ""
    if form.is_valid():
        secret = create_token(owner=request.user, now=timezone.now(), **form.cleaned_data)
        form = TokenForm(None, owner=request.user)
    context = {
        "form": form,
        "secret": secret,
        "tokens": request.user.tokens.order_by("-id"),
        "ankiconnect": request.build_absolute_uri(ANKICONNECT),
        "v1": request.build_absolute_uri(V1),
    }
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: LearnerRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, uuid=token_id)
    revoke_token(token=token)
    messages.success(request, f"“{token}” no longer works.")
    return redirect("api:tokens")
