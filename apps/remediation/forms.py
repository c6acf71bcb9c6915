from typing import Any

from django import forms

from apps.content.fields import TextField, text_box
from apps.content.limits import MAX_TEXT_LENGTH

from .causes import Cause
from .models import CAUSE_CHOICES, ErrorEpisode
from .neighbours import siblings


class CauseForm(forms.Form):
    cause = forms.TypedChoiceField(choices=CAUSE_CHOICES, coerce=Cause)

    def __init__(self, episode: ErrorEpisode, *args: Any) -> None:
        super().__init__(*args)
        self.fields["rival"] = forms.ModelChoiceField(
            siblings(episode.item), to_field_name="uuid", required=False
        )


class HooksForm(forms.Form):
    hooks = TextField(
        label="Your memory hooks",
        help_text="You see them with every answer. They stay private when you share.",
        max_length=MAX_TEXT_LENGTH,
        required=False,
        widget=text_box(rows=4),
    )
