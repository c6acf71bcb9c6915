from typing import Any

from django import forms

from apps.accounts.languages import language_choices
from apps.content.deck_names import joined
from apps.content.models import Deck
from apps.content.naming import DeckNameError, check_name
from apps.content.outline import outline_of
from apps.content.pickers import DeckSelect
from apps.leitner.models import MAX_DAILY_CARDS


class NewDeckForm(forms.ModelForm[Deck]):
    class Meta:
        model = Deck
        fields = ["name", "front_language", "back_language", "asks"]
        labels = {
            "front_language": "Language of the front",
            "back_language": "Language of the back",
            "asks": "Directions",
        }
        help_texts = {
            "name": "German::Verbs puts a deck called Verbs inside the deck German.",
            "asks": "Each direction has its own schedule.",
        }
        widgets = {"name": forms.TextInput({"dir": "auto"}), "asks": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = language_choices(*{self.instance.front_language, self.instance.back_language})
        for name in ("front_language", "back_language"):
            self.fields[name].widget = forms.Select(choices=[("", "No language"), *known])
        if not self.instance.is_in_tree:
            self.fields["name"].help_text = ""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.instance.name:
            _validate_name(self.instance, name)
        return name


class DeckSettingsForm(NewDeckForm):
    new_per_day = forms.IntegerField(
        label="New cards a day",
        help_text="Leave it empty to share the limit of a deck above, or the one in your Settings.",
        min_value=0,
        max_value=MAX_DAILY_CARDS,
        required=False,
    )
    reviews_per_day = forms.IntegerField(
        label="Reviews a day",
        help_text="The most that it takes of your daily limit. Leave it empty to let it take all.",
        min_value=0,
        max_value=MAX_DAILY_CARDS,
        required=False,
    )

    class Meta(NewDeckForm.Meta):
        fields = [
            *NewDeckForm.Meta.fields,
            *("ask_by", "strict_accents", "strict_typos"),
            *("new_per_day", "reviews_per_day", "paused"),
        ]
        labels = NewDeckForm.Meta.labels | {
            "strict_accents": "A missing or wrong accent is wrong",
            "strict_typos": "A typo is wrong",
            "paused": "Pause this deck",
        }
        help_texts = NewDeckForm.Meta.help_texts | {
            "paused": "Review leaves it out. You can still practise it."
        }
        widgets = NewDeckForm.Meta.widgets | {"ask_by": forms.RadioSelect}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.paused_by_parent:
            self.fields["paused"].disabled = True
            self.fields["paused"].help_text = "A deck above it is paused. Resume that one."


class MoveDeckForm(forms.Form):
    parent = forms.ChoiceField(label="Put it inside", required=False, widget=DeckSelect)

    def __init__(self, data: Any, *, deck: Deck) -> None:
        outline = outline_of(deck.owner_id)
        own = outline[deck.pk]
        super().__init__(data, initial={"parent": own.parent.uuid if own.parent else ""})
        self.deck = deck
        in_tree = [each for each in outline.values() if each.kind == Deck.Kind.WORDS]
        self._names = {"": ""} | {str(each.uuid): each.name for each in in_tree}
        offered = (
            (str(each.uuid), each.name)
            for each in in_tree
            if own not in each.path and (each is own.parent or not each.archived)
        )
        field = self.fields["parent"]
        assert isinstance(field, forms.ChoiceField)
        # An old page may name a deck that is no longer offered, and `clean` says why not.
        field.choices = list(self._names.items())
        field.widget.choices = [("", "No other deck"), *offered]
        field.error_messages["invalid_choice"] = "That deck has been deleted. Choose another."

    @property
    def new_name(self) -> str:
        return joined([self._names[self.cleaned_data["parent"]], self.deck.short_name])

    def clean_parent(self) -> str:
        if self.new_name != self.deck.name:
            _validate_name(self.deck, self.new_name)
        return str(self.cleaned_data["parent"])


def _validate_name(deck: Deck, name: str) -> None:
    try:
        check_name(deck, name)
    except DeckNameError as error:
        raise forms.ValidationError(str(error)) from None
