from django import forms
from django.http import QueryDict

from apps.accounts.models import Learner
from apps.content.models import Deck
from apps.content.pickers import DeckSelect, deck_choices

from ..sections import sections_of
from ..values import LessonContent


class ManyTidbitsForm(forms.Form):
    do = forms.ChoiceField(choices=[(each, each) for each in ("drop", "keep", "more", "fewer")])
    section = forms.IntegerField(required=False, help_text="In place of those that are ticked.")
    page = forms.IntegerField(required=False)

    def __init__(self, data: QueryDict) -> None:
        # A button has one value, so a section's says both things: "drop 3".
        action, _, section = data.get("do", "").partition(" ")
        super().__init__({"do": action, "section": section, "page": data.get("page")})
        self.ticked = set(data.getlist("ticked"))

    def action(self, content: LessonContent) -> tuple[str, set[str]]:
        """What to do, and to which origins."""
        number, origins = self.cleaned_data["section"], [each.origin for each in content.tidbits]
        if number is None:
            return self.cleaned_data["do"], self.ticked.intersection(origins)
        sections = (each for each in sections_of(content) if each.number == number)
        return self.cleaned_data["do"], {origins[at] for each in sections for at in each.indexes}


class TargetDeckForm(forms.Form):
    deck = forms.ChoiceField(required=False, widget=DeckSelect)

    def __init__(self, data: QueryDict | None, *, owner: Learner) -> None:
        super().__init__(data)
        self.owner = owner
        field = self.fields["deck"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "A deck of this lesson’s name"), *deck_choices(owner.pk)]

    def clean_deck(self) -> Deck | None:
        chosen = self.cleaned_data["deck"]
        return self.owner.decks.get(uuid=chosen) if chosen else None
