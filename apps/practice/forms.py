import re
from typing import Any

from django import forms

from .models import Attempt, Verdict

# Longer than this, the learner had put the phone down.
MAX_LATENCY_MS = 5 * 60 * 1000
MAX_CARD_IDS = 2000


class CircumstancesForm(forms.Form):
    """What may come with an answer to any exercise."""

    answer_id = forms.UUIDField(required=False)
    answered_at = forms.DateTimeField(required=False)
    latency_ms = forms.IntegerField(required=False)
    confidence = forms.ChoiceField(choices=Attempt.Confidence, required=False)
    hint_used = forms.BooleanField(required=False)
    skipped = forms.BooleanField(required=False)
    timed_out = forms.BooleanField(required=False)


class SessionForm(forms.Form):
    """Names a session, which may have begun on a device with no signal."""

    session = forms.UUIDField()
    kind = forms.CharField()
    deck = forms.UUIDField(required=False)


class TicketForm(SessionForm, CircumstancesForm):
    """What comes with the answer to a question from a batch."""

    ticket = forms.CharField()
    answer_id = forms.UUIDField()
    verdict = forms.TypedChoiceField(
        coerce=Verdict,
        choices=[(each, each.label) for each in (Verdict.CORRECT, Verdict.CLOSE, Verdict.WRONG)],
        required=False,
        empty_value=None,
    )


class CardIdsField(forms.CharField):
    """Ids with spaces between them."""

    def clean(self, value: Any) -> list[int]:
        ids = super().clean(value).split()
        if len(ids) > MAX_CARD_IDS or not all(re.fullmatch("[0-9]{1,18}", each) for each in ids):
            raise forms.ValidationError(f"Name up to {MAX_CARD_IDS:,} cards by their numbers.")
        return [int(each) for each in ids]


class BatchForm(forms.Form):
    recap = forms.BooleanField(required=False)
    in_hand = CardIdsField(required=False)


class AgainForm(SessionForm):
    cards = CardIdsField(required=False)


class OverturnForm(forms.Form):
    verdict = forms.TypedChoiceField(
        coerce=Verdict, choices=[(each, each.label) for each in Verdict if each != Verdict.UNGRADED]
    )
