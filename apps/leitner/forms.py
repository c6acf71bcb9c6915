from datetime import datetime
from typing import Any

from django import forms

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.memory.operations.policies import choose_for_new_decks, set_learner_options
from apps.memory.queries import leitner_of, scheduler_for_new_decks
from apps.memory.schedulers import FSRS
from apps.memory.schedulers.leitner import MAX_BOXES, MIN_BOXES, Leitner

from .models import ReviewSettings, settings_of
from .operations import change_settings
from .planners.decks import Extent
from .planners.review import Mode
from .workload import CATCH_UP_PERIODS

BOX_OPTIONS = ("boxes", "mastery_reviews", "mastery_days")


class ReviewSettingsForm(forms.ModelForm[ReviewSettings]):
    scheduler = forms.ChoiceField(
        label="New decks are scheduled by",
        choices=[(FSRS.name, "FSRS, to keep for good"), (Leitner.name, "Boxes")],
        required=False,
        widget=forms.RadioSelect,
    )
    boxes = forms.IntegerField(
        label="Number of boxes",
        min_value=MIN_BOXES,
        max_value=MAX_BOXES,
        help_text="With fewer, the cards above move into the new last box.",
    )
    mastery_reviews = forms.IntegerField(
        label="Mastered after this many right or close answers in a row in the last box",
        min_value=1,
        max_value=100,
    )
    mastery_days = forms.IntegerField(
        label="Or on one such answer after this many days there", min_value=1, max_value=3650
    )

    class Meta:
        model = ReviewSettings
        fields = ["daily_limit", "new_per_day", "four_buttons"]

    def __init__(self, learner: Learner, data: Any = None) -> None:
        leitner = leitner_of(learner)
        super().__init__(
            data,
            instance=settings_of(learner),
            initial={name: getattr(leitner, name) for name in BOX_OPTIONS}
            | {"scheduler": scheduler_for_new_decks(learner)},
        )

    def apply(self, now: datetime) -> None:
        learner = self.instance.owner
        change_settings(learner=learner, **{n: self.cleaned_data[n] for n in self.Meta.fields})
        if "scheduler" in self.changed_data and self.cleaned_data["scheduler"]:
            choose_for_new_decks(learner=learner, scheduler=self.cleaned_data["scheduler"])
        if set(self.changed_data) & set(BOX_OPTIONS):
            options = {name: self.cleaned_data[name] for name in BOX_OPTIONS}
            set_learner_options(learner=learner, scheduler=Leitner.name, now=now, **options)


class StartForm(forms.Form):
    mode = forms.ChoiceField(choices=[(mode.value, mode.value) for mode in Mode], required=False)
    extent = forms.ChoiceField(
        choices=[(each.value, each.value) for each in Extent if each != Extent.ROUND],
        required=False,
    )
    ask_by = forms.ChoiceField(choices=Deck.AskBy, required=False)

    def chosen(self, *names: str) -> dict[str, str]:
        """Those of the options that were given and make sense."""
        self.is_valid()
        return {name: value for name in names if (value := self.cleaned_data.get(name))}


class CatchUpForm(forms.Form):
    days = forms.IntegerField(min_value=0, max_value=max(CATCH_UP_PERIODS))
