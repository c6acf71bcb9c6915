from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.http import QueryDict

from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck, Item
from apps.content.pickers import DeckSelect, deck_choices
from apps.content.tree import entries_in_tree
from apps.leitner.models import MAX_DAYS_AHEAD
from apps.practice.card_sets import CardSet
from apps.practice.papers.drawing import MAX_QUESTIONS
from apps.search.limits import MAX_SEARCH_LENGTH

from ..limits import MAX_ASSIGNED_ITEMS
from ..models import Assignment, Membership, Team
from ..queries import pupils_of

USUAL_DAYS = 7


class PupilsField(forms.ModelMultipleChoiceField[Membership]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Membership) -> str:
        return obj.name


class TermsForm(forms.Form):
    """What can be changed once it is set."""

    title = forms.CharField(
        max_length=MAX_DECK_NAME_LENGTH, widget=forms.TextInput({"dir": "auto"})
    )
    due_on = forms.DateField(label="Due", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, data: QueryDict | None, *, team: Team, today: date, **options: Any) -> None:
        super().__init__(data, **options)
        self.today = today
        self.fields["pupils"] = PupilsField(
            pupils_of(team).order_by("name"),
            to_field_name="uuid",
            required=False,
            help_text="With none ticked it is for everyone, and for those who join later.",
        )

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        is_as_it_was = due_on == self.initial.get("due_on")
        if not is_as_it_was and not 0 <= (due_on - self.today).days <= MAX_DAYS_AHEAD:
            raise forms.ValidationError("Choose a day from today to two years ahead.")
        return due_on


class AssignForm(TermsForm):
    search = forms.CharField(
        label="Only the cards that match",
        required=False,
        max_length=MAX_SEARCH_LENGTH,
        help_text="A search, such as tag:week3.",
        widget=forms.TextInput({"dir": "auto"}),
    )
    first = forms.IntegerField(label="From card", required=False, min_value=1, max_value=10**6)
    last = forms.IntegerField(label="To card", required=False, min_value=1, max_value=10**6)
    goal = forms.ChoiceField(choices=Assignment.Goal, initial="once", widget=forms.RadioSelect)
    ask_by = forms.ChoiceField(
        label="Answered by", choices=Assignment.AskBy, initial="typed", widget=forms.RadioSelect
    )
    questions = forms.IntegerField(
        label="Questions in the test", min_value=1, max_value=MAX_QUESTIONS, initial=20
    )

    def __init__(
        self, data: QueryDict | None, *, teacher: Membership, now: datetime, deck: str = ""
    ) -> None:
        self.owner, self.now = teacher.learner, now
        today = self.owner.study_date(now)
        initial = {"due_on": today + timedelta(days=USUAL_DAYS), "deck": deck}
        super().__init__(data, team=teacher.team, today=today, initial=initial)
        lessons = self.owner.decks.filter(kind=Deck.Kind.LESSON).order_by("name")
        self.decks = deck_choices(self.owner.pk) + [
            (str(uuid), f"{name} (lesson)") for uuid, name in lessons.values_list("uuid", "name")
        ]
        self.fields["deck"] = forms.ChoiceField(
            label="Deck or lesson", choices=self.decks, widget=DeckSelect
        )
        self.fields["title"].required = False
        self.fields["title"].help_text = "Leave it empty to use the deck’s name."

    def clean_deck(self) -> Deck:
        return self.owner.decks.get(uuid=self.cleaned_data["deck"])

    def clean(self) -> dict[str, Any]:
        """Cleans to arguments of `assign`."""
        if self.errors:
            return self.cleaned_data
        data = self.cleaned_data
        deck, part = data["deck"], [data.pop(name) for name in ("search", "first", "last")]
        if deck.kind == Deck.Kind.LESSON and (any(part) or data["goal"] == Assignment.Goal.TEST):
            raise forms.ValidationError("A lesson is assigned whole, and not as a test.")
        data["title"] = data["title"] or deck.short_name
        if Assignment(goal=data["goal"]).days_needed > (data["due_on"] - self.today).days + 1:
            raise forms.ValidationError("There are too few days before the date for that goal.")
        return data | {"part": self._part(deck, *part) if any(part) else None}

    def _part(self, deck: Deck, search: str, first: int | None, last: int | None) -> list[Item]:
        card_set = CardSet(self.owner, deck, q=search)
        if mistake := card_set.mistake(self.now):
            raise forms.ValidationError({"search": mistake})
        entries = entries_in_tree(deck).filter(item__in=card_set.cards(self.now).values("item"))
        in_order = dict.fromkeys(
            entries.order_by("deck", "position").values_list("item", flat=True)
        )
        chosen = list(in_order)[(first or 1) - 1 : last]
        if not 0 < len(chosen) <= MAX_ASSIGNED_ITEMS:
            raise forms.ValidationError(
                f"That part has {len(chosen):,} cards. Choose from 1 to {MAX_ASSIGNED_ITEMS:,}."
            )
        items = Item.objects.in_bulk(chosen)
        return [items[pk] for pk in chosen]
