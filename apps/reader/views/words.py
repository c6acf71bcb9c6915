"""The panel that a tap on a word opens."""

from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import reswap, retarget

from apps.accounts.http import LearnerRequest
from apps.lexicon.queries import credit_for, examples_of
from apps.llm.endpoint import model_is_configured
from apps.tracks.forms import AssumeForm
from apps.tracks.knowledge import entry_key
from apps.tracks.operations.course import assume_word, doubt_word

from ..access import owned_page
from ..explaining import EXPLAIN_SENTENCE, ask_about
from ..forms import MeaningForm, PassageForm
from ..limits import MAX_MEANING_LENGTH, MAX_PHRASE_WORDS
from ..marking import marks_in
from ..models import Page
from ..operations import save_word, track_for
from ..passages import Passage
from .pages import redrawn

EXAMPLES_SHOWN = 2
SENSES_SHOWN = 8


@require_GET
def show(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    form = PassageForm(request.GET, page=owned_page(request, page_id))
    if not form.is_valid():
        return render(request, "reader/_no_word.html", {"most": MAX_PHRASE_WORDS})
    return _panel(request, form.passage)


@require_POST
def save(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    passage, form = _passage(owned_page(request, page_id), request.POST), MeaningForm(request.POST)
    if not form.is_valid():
        return reswap(retarget(_panel(request, passage, form), "#word"), "innerHTML")
    lemma, meaning = form.cleaned_data["lemma"], form.cleaned_data["meaning"]
    entry = next((each for each in passage.entries if each.lemma == lemma), None)
    word = save_word(passage=passage, meaning=meaning, entry=entry, now=timezone.now())
    return redrawn(request, passage.page, f"“{word}” is in your course, with this sentence.")


@require_POST
def assume(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    """The learner knows the word, wants to ignore it, or takes either back."""
    page, form, now = owned_page(request, page_id), AssumeForm(request.POST), timezone.now()
    if not form.is_valid():
        raise BadRequest("Name a word.")
    word, reason = form.cleaned_data["word"], form.cleaned_data["reason"]
    track = track_for(book=page.book, now=now)
    if reason:
        assume_word(track=track, word=word, reason=reason, now=now)
    else:
        doubt_word(track=track, word=word, now=now)
    news = {"said": "is known", "ignored": "is ignored", "": "is marked again"}[reason]
    return redrawn(request, page, f"“{word}” {news}.")


@require_POST
def explain(request: LearnerRequest, page_id: UUID) -> HttpResponse:
    passage = _passage(owned_page(request, page_id), request.POST)
    if model_is_configured():
        ask_about(passage=passage, now=timezone.now())
    return _panel(request, passage)


def _passage(page: Page, data: QueryDict) -> Passage:
    form = PassageForm(data, page=page)
    if not form.is_valid():
        raise BadRequest(f"Select up to {MAX_PHRASE_WORDS} words.")
    return form.passage


def _panel(
    request: LearnerRequest, passage: Passage, form: MeaningForm | None = None
) -> HttpResponse:
    page, pack, entries = passage.page, passage.page.book.pack, passage.entries
    key = entry_key(passage.headword, page.book.language)
    marks = marks_in(page.book, timezone.now(), among=[key])
    examples = examples_of(pack, entries[0], EXAMPLES_SHOWN) if pack and entries else []
    asked = page.explanations.filter(start=passage.around.start).select_related("run").first()
    can_grow = passage.last - passage.first + 1 < MAX_PHRASE_WORDS
    context = {
        "book": page.book,
        "page": page,
        "passage": passage,
        "form": form,
        "max_length": MAX_MEANING_LENGTH,
        "entries": [(each, each.senses[:SENSES_SHOWN]) for each in entries],
        "examples": examples,
        "credit": credit_for(pack, words=entries, sentence=next(iter(examples), None))
        if pack
        else "",
        "mark": marks.of(key),
        "standing": marks.knowledge.standings.get(key),
        "has_word_before": can_grow and passage.first > 0,
        "has_word_after": can_grow and passage.last + 1 < len(page.layout.words),
        "run": asked.run if asked else None,
        "explained": EXPLAIN_SENTENCE.output_of(asked.run)
        if asked and asked.run.succeeded
        else None,
    }
    return render(request, "reader/_word.html", context)
