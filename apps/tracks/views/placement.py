from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.http import LearnerRequest, posted

from ..access import owned_track
from ..knowledge import knowledge_of
from ..limits import MAX_WORD_LENGTH
from ..models import Placement
from ..placement.operations import answer_placement, start_placement
from ..placement.questions import most_questions, questions_of
from ..word_lists import word_list_of


class AnswerForm(forms.Form):
    number = forms.IntegerField()
    give_up = forms.BooleanField(required=False)


@require_POST
def start(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track = owned_track(request, track_id)
    if words := word_list_of(track):
        start_placement(track=track, words=words, now=timezone.now())
    return redirect("tracks:placement", track.uuid)


@never_cache
@require_http_methods(["GET", "POST"])
def placement(request: LearnerRequest, track_id: UUID) -> HttpResponse:
    track, form = owned_track(request, track_id), AnswerForm(posted(request))
    test, words = Placement.objects.filter(track=track).first(), word_list_of(track)
    if test is None or words is None:
        return redirect(track)
    if form.is_valid():
        answers = [] if form.cleaned_data["give_up"] else request.POST.getlist("answer")
        number, now = form.cleaned_data["number"], timezone.now()
        answer_placement(placement=test, words=words, number=number, answers=answers, now=now)
        return redirect(request.path)
    asked = questions_of(test)
    if asked and asked[-1].is_right is None:
        context = {"track": track, "question": asked[-1], "number": len(asked)}
        context |= {"most": most_questions(track), "max_length": MAX_WORD_LENGTH}
        return render(request, "tracks/placement.html", context)
    on_words = [each for each in asked if each.choices]
    context = {
        "track": track,
        "asked": len(on_words),
        "right": sum(bool(each.is_right) for each in on_words),
        "counts": knowledge_of(request.user, track.language).counts,
        "grammar": len(test.grammar),
    }
    return render(request, "tracks/placed.html", context)
