"""The preview of a word list, where the learner corrects the guesses."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from apps.accounts.languages import language_choices
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.pickers import DeckSelect, deck_choices

from ..lists.cards.layouts import LAYOUTS
from ..lists.reading import read_list
from ..lists.separators import SEPARATORS
from ..lists.table import Choices, Role
from .base import Incoming, Options
from .word_list import LAYOUT_LABELS, ListOptions, example, notices, why_nothing

ROWS_READ = 2_000
ROWS_SHOWN = 8
ROLE_LABELS = {
    Role.FRONT: "Front",
    Role.BACK: "Back",
    Role.READING: "Reading",
    Role.ACCEPTED: "Also accept",
    Role.NOTES: "Notes",
    Role.TAGS: "Tags",
    Role.TOPIC: "One tag",
    Role.IGNORE: "Leave out",
}


class WordListForm(forms.Form):
    """`shown` holds the options that the page was drawn with, so `changed_data` is what the
    learner has changed since. A change has everything that depends on it guessed again."""

    template_name = "portability/_word_list.html"

    shown = forms.CharField(widget=forms.HiddenInput)
    sheet = forms.ChoiceField(required=False)
    layout = forms.ChoiceField(label="Read as", required=False)
    separator = forms.ChoiceField(required=False)
    lone_lines = forms.ChoiceField(required=False, widget=forms.RadioSelect)
    header = forms.BooleanField(label="The first row names the columns", required=False)
    deck = forms.ChoiceField(label="Add to", required=False, widget=DeckSelect)
    deck_name = forms.CharField(
        label="Name",
        max_length=MAX_DECK_NAME_LENGTH,
        required=False,
        help_text="If you have a deck of this name, the cards go there.",
        widget=forms.TextInput({"dir": "auto"}),
    )
    front_language = forms.ChoiceField(label="Language of the front", required=False)
    back_language = forms.ChoiceField(label="Language of the back", required=False)

    def __init__(self, incoming: Incoming, data: QueryDict | None) -> None:
        super().__init__(data)
        self.options = _shown_options(incoming, data)
        self.words = words = read_list(
            incoming.data,
            self.options.choices,
            limit=ROWS_READ,
            into=incoming.owner.native_language,
        )
        self.has_separator = words.table.layout not in LAYOUTS and bool(
            words.table.separator or not words.table.sheet
        )
        self.problem, self.notices = why_nothing(words), notices(words)
        self.initial = {
            "shown": self.options.model_dump_json(),
            "sheet": words.table.sheet,
            "layout": words.table.layout,
            "separator": self.options.choices.separator,
            "header": words.parts.header is not None,
            "deck": self.options.deck,
            "deck_name": self.options.name(words, incoming.file_name),
            **self.options.languages(words),
        }
        self._offer_choices(incoming)
        self._ask_what_is_unclear()
        for index, role in enumerate(words.roles):
            self.fields[f"column_{index}"] = forms.ChoiceField(
                label=words.names[index] or f"Column {index + 1}",
                choices=ROLE_LABELS.items(),
                initial=role,
            )

    def columns(self) -> list[forms.BoundField]:
        return [self[f"column_{index}"] for index in range(len(self.words.roles))]

    def rows(self) -> list[list[tuple[str, Role]]]:
        return [
            [(row.cell(index), role) for index, role in enumerate(self.words.roles)]
            for row in self.words.parts.body[:ROWS_SHOWN]
        ]

    def chosen_options(self) -> Options:
        names = {"deck_name", "front_language", "back_language"}.intersection(self.changed_data)
        changes: dict[str, Any] = {name: self.cleaned_data[name] for name in names}
        changes |= {"choices": self._choices(), "deck": self.cleaned_data["deck"] or None}
        return ListOptions.model_validate(dict(self.options) | changes).model_dump(mode="json")

    def _choices(self) -> Choices:
        values, changed = self.cleaned_data, set(self.changed_data)
        if "sheet" in changed:
            return Choices(sheet=values["sheet"])
        if "layout" in changed and values["layout"]:
            return Choices(sheet=values["sheet"], layout=values["layout"])
        choices = Choices(
            sheet=values["sheet"], layout=self.words.table.layout, separator=values["separator"]
        )
        if "separator" in changed:
            return choices
        # The preview reads only the start of a long list, and the import must read it the same way.
        choices = replace(
            choices, join_lines=values["lone_lines"] == "join", header=values["header"]
        )
        return (
            choices if changed & {"header", "lone_lines"} else replace(choices, roles=self._roles())
        )

    def _roles(self) -> dict[int, Role]:
        """Making a column the front gives the former front that column's old role."""
        before = self.words.roles
        roles = [Role(self.cleaned_data[column.name]) for column in self.columns()]
        for index, role in enumerate(list(roles)):
            if role != before[index] and role in (Role.FRONT, Role.BACK, Role.READING):
                roles = [before[index] if other == role else other for other in roles]
                roles[index] = role
        return dict(enumerate(roles))

    def _ask_what_is_unclear(self) -> None:
        table = self.words.table
        if table.rival_layout:
            both = (table.layout, table.rival_layout)
            self.fields["layout"] = forms.ChoiceField(
                label="This can be read in two ways. Which is right?",
                choices=[(name, label) for name, label in LAYOUT_LABELS.items() if name in both],
                required=False,
                widget=forms.RadioSelect,
            )
        if lone := table.lone_lines:
            self.initial["lone_lines"] = "join" if lone.are_joined else "skip"
            self.fields["lone_lines"].label = f"Is {example(lone.first)} part of the back above it?"
            self.fields[
                "lone_lines"
            ].help_text = "Your answer goes for every line with no separator."

    def _offer_choices(self, incoming: Incoming) -> None:
        table = self.words.table
        found = None if self.options.choices.separator else SEPARATORS.get(table.separator)
        separators = [(name, separator.label) for name, separator in SEPARATORS.items()]
        languages = [("", "Not set"), *language_choices()]
        offered: dict[str, list[tuple[Any, str]]] = {
            "sheet": [(name, name) for name in table.sheets],
            "layout": list(LAYOUT_LABELS.items()),
            "lone_lines": [("join", "Yes, join them"), ("skip", "No, skip it")],
            "separator": [("", f"Automatic: {found.label}" if found else "Automatic"), *separators],
            "deck": [("", "A new deck"), *deck_choices(incoming.owner.pk, archived=True)],
            "front_language": languages,
            "back_language": languages,
        }
        self.fields["sheet"].label = table.sheet_noun.capitalize()
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = offered[name]


def _shown_options(incoming: Incoming, data: QueryDict | None) -> ListOptions:
    with suppress(ValidationError):
        shown = ListOptions.model_validate_json(data.get("shown", "") if data else "")
        languages = {None, "", *dict(language_choices())}
        if {shown.front_language, shown.back_language} <= languages:
            return shown
    return ListOptions.model_validate(incoming.options)
