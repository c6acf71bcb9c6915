import re
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from apps.accounts.http import LearnerRequest, posted
from apps.accounts.locking import locks_itself
from apps.content.messages import say_binned

from ..access import owned_book
from ..forms import BookForm
from ..marking import share_known
from ..operations import track_for
from ..shelving import delete_book, start_adding

BOOKS_PER_PAGE = 24
# Android gives a shared page's address as its text, perhaps after its title.
SHARED_ADDRESS = re.compile(r"(?:[^\n]{0,300}\s)?(https?://\S+)\s*")


@never_cache
@require_GET
def index(request: LearnerRequest) -> HttpResponse:
    books = request.user.books.order_by("-opened_at", "-id")
    page = Paginator(books, BOOKS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "reader/shelf.html", {"page": page})


@locks_itself
@require_http_methods(["GET", "POST"])
def new(request: LearnerRequest) -> HttpResponse:
    return _add(request, BookForm(posted(request), request.FILES or None))


@csrf_exempt
@locks_itself
@require_http_methods(["GET", "POST"])
def shared(request: LearnerRequest) -> HttpResponse:
    """The phone's share sheet has no token. The browser says that no other site sent it."""
    if request.method == "GET":  # It is where a login leads back to.
        return redirect("reader:new")
    if request.headers.get("Sec-Fetch-Site") not in ("none", "same-origin"):
        raise PermissionDenied
    text = request.POST.get("text", "")
    address = SHARED_ADDRESS.fullmatch(text)
    url = request.POST.get("url") or (address[1] if address else "")
    if "file" in request.FILES:
        form = BookForm({}, request.FILES)
    elif url:
        form = BookForm({"url": url})
    else:
        form = BookForm({"text": text, "title": request.POST.get("title", "")})
    return _add(request, form)


def _add(request: LearnerRequest, form: BookForm) -> HttpResponse:
    if not form.is_valid():
        return render(request, "reader/new.html", {"form": form})
    return redirect(start_adding(owner=request.user, now=timezone.now(), **form.cleaned_data))


@require_GET
def known(request: LearnerRequest, book_id: UUID) -> HttpResponse:
    """It reads all of a book's words, so the shelf asks for each book that comes into view."""
    share = share_known(owned_book(request, book_id), timezone.now())
    return render(request, "reader/_known.html", {"share": share})


@require_POST
def delete(request: LearnerRequest, book_id: UUID) -> HttpResponse:
    book = owned_book(request, book_id)
    entry = delete_book(book=book, now=timezone.now())
    say_binned(request, f"Moved “{book}” to the bin. Its saved words stay.", entry)
    return redirect("reader:shelf")


@require_POST
def get_dictionary(request: LearnerRequest, book_id: UUID) -> HttpResponse:
    track = track_for(book=owned_book(request, book_id), now=timezone.now())
    return redirect("tracks:dictionary", track.uuid)
