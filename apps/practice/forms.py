from django import forms

from .models import Attempt, Verdict

# Longer than this, the learner had put the phone down.
MAX_LATENCY_MS = 5 * 60 * 1000


class CircumstancesForm(forms.Form):
    """What may come with an answer to any exercise."""

    answer_id = forms.UUIDField(required=False)
    answered_at = forms.DateTimeField(required=False)
    latency_ms = forms.IntegerField(required=False)
    confidence = forms.ChoiceField(choices=Attempt.Confidence, required=False)
    hint_used = forms.BooleanField(required=False)
    skipped = forms.BooleanField(required=False)
    timed_out = forms.BooleanField(required=False)


class OverturnForm(forms.Form):
    verdict = forms.TypedChoiceField(
        coerce=Verdict, choices=[(each, each.label) for each in Verdict if each != Verdict.UNGRADED]
    )
