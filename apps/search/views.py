from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from apps.accounts.http import LearnerRequest, posted

from .access import owned_search
from .errors import SearchError, quotation
from .forms import SavedSearchForm
from .operations import change_search, delete_search, save_search
from .queries import saved_searches
from .ready_made import READY_MADE


@require_GET
def index(request: LearnerRequest) -> HttpResponse:
    context = {"searches": saved_searches(request.user), "ready_made": READY_MADE}
    return render(request, "search/index.html", context)


@require_http_methods(["GET", "POST"])
def new(request: LearnerRequest) -> HttpResponse:
    form = SavedSearchForm(posted(request), initial={"query": request.GET.get("q", "")})
    if form.is_valid():
        try:
            search = save_search(owner=request.user, now=timezone.now(), **form.cleaned_data)
        except SearchError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved as {quotation(search.name)}.")
            return redirect(search)
    return render(request, "search/form.html", {"form": form})


@require_http_methods(["GET", "POST"])
def edit(request: LearnerRequest, search_id: UUID) -> HttpResponse:
    search = owned_search(request, search_id)
    form = SavedSearchForm(posted(request), initial={"name": search.name, "query": search.query})
    if form.is_valid():
        try:
            change_search(search=search, now=timezone.now(), **form.cleaned_data)
        except SearchError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved {quotation(search.name)}.")
            return redirect(search)
    return render(request, "search/form.html", {"form": form, "search": search})


@require_POST
def delete(request: LearnerRequest, search_id: UUID) -> HttpResponse:
    search = owned_search(request, search_id)
    delete_search(search=search)
    messages.success(request, f"Deleted the search {quotation(search.name)}. Its cards stay.")
    return redirect("search:index")
