from django.contrib import messages
from django.http import HttpRequest

from .models import BinEntry


def say_binned(request: HttpRequest, text: str, entry: BinEntry | None) -> None:
    """A confirmation with Undo. `parts/messages.html` reads the entry from the message's tag."""
    messages.success(request, text, extra_tags=str(entry.uuid) if entry else "")
