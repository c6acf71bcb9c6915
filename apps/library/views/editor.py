"""What the editor asks for while a learner writes. Nothing is saved here."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.content.access import owned_word_deck
from apps.content.queries import tags_of
from apps.memory.models import Card

from ..access import owned_word
from ..forms.editor import EditorForm
from ..queries import with_same_front, words_of


@locks_itself
@require_POST
def preview_new(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    deck = owned_word_deck(request, deck_id)
    return _preview(request, EditorForm(request.POST, deck=deck, is_preview=True))


@locks_itself
@require_POST
def preview_edit(request: LearnerRequest, item_id: UUID) -> HttpResponse:
    item = owned_word(request, item_id)
    return _preview(request, EditorForm(request.POST, instance=item, is_preview=True))


def _preview(request: LearnerRequest, form: EditorForm) -> HttpResponse:
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        edit = form.edit
        context |= {
            "cards": [
                (Card(item=edit.item, variant=variant), edit.broken.get(variant))
                for variant in edit.variants
            ],
            "lost": len(edit.lost),
            "same_front": with_same_front(request.user, edit.item),
        }
    return render(request, "library/editor/_preview.html", context)


@gzip_page
@require_GET
def tags(request: LearnerRequest) -> HttpResponse:
    return JsonResponse({"tags": tags_of(words_of(request.user))})
