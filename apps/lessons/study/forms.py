from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from ..exercises.catalogue import templates_for
from ..exercises.config import MAX_OPTION_LENGTH, Option, Value, is_allowed
from ..exercises.schema import MAX_WEIGHT, Template
from ..models import Form, Goal, Hints, Lesson, Modality
from .tuning import is_locked

DEFAULT_GOALS = {Form.POEM: Goal.VERBATIM, Form.PROSE: Goal.KEY_IDEAS, Form.LIST: Goal.EXAM}


@dataclass(frozen=True)
class Row:
    template: Template
    fields: list[forms.BoundField]


def _chips(label: str, choices: Any, coerce: Callable[[Any], Any] = str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, widget=forms.RadioSelect
    )


class TuningForm(forms.Form):
    """Three rows of chips and the exercise mix, as `lessons/study/_tuning.html` shows them.

    `form` is poem, prose or list. A valid form's `settings()` are fields of `Lesson`.
    """

    goal = _chips("Goal", Goal)
    minutes = _chips("Session length", Lesson.Minutes, int)
    hints = _chips("Hints", Hints)

    def __init__(
        self,
        data: QueryDict | dict[str, Any] | None = None,
        *,
        form: str,
        initial: dict[str, Any] | None = None,
    ) -> None:
        defaults = {"goal": DEFAULT_GOALS[Form(form)], "minutes": 5, "hints": Hints.ONCE}
        super().__init__(data, initial=defaults | (initial or {}))
        self.lesson_form = form
        self.templates = templates_for(form)
        mix = self.initial.get("mix", {})
        for name, template in self.templates.items():
            self.fields[f"mix_{name}"] = forms.TypedChoiceField(
                choices=[(weight, weight) for weight in range(MAX_WEIGHT + 1)],
                coerce=int,
                empty_value=None,
                initial=mix.get(name, template.weight(form, self.initial["goal"])),
                required=False,
                disabled=is_locked(template),
                widget=forms.RadioSelect,
            )

    def mix_rows(self) -> list[Row]:
        return [Row(template, [self[f"mix_{name}"]]) for name, template in self.templates.items()]

    def clean(self) -> None:
        if self.errors:
            return
        goal, mix = self.cleaned_data["goal"], self._mix()
        usable = [template for template in self.templates.values() if not is_locked(template)]
        if not any(mix.get(t.template_id, t.weight(self.lesson_form, goal)) for t in usable):
            raise forms.ValidationError("Give at least one exercise a dot.")

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields} | {"mix": self._mix()}

    def _mix(self) -> dict[str, int]:
        """Only what differs from the defaults."""
        goal = self.cleaned_data["goal"]
        return {
            name: weight
            for name, template in self.templates.items()
            if not is_locked(template)
            and (weight := self.cleaned_data[f"mix_{name}"]) is not None
            and weight != template.weight(self.lesson_form, goal)
        }


class FullTuningForm(TuningForm):
    """Adds difficulty, modality and the options that each template offers."""

    difficulty = _chips("Difficulty", Lesson.Difficulty, int)
    modality = _chips("Answer by", Modality)

    def __init__(self, data: QueryDict | None, *, form: str, initial: dict[str, Any]) -> None:
        super().__init__(data, form=form, initial=initial)
        self.offered = {
            (template_id, name): option
            for template_id, template in self.templates.items()
            for name, option in template.config_schema.properties.items()
            if option.title
        }
        for (template_id, name), option in self.offered.items():
            value = initial["options"].get(template_id, {}).get(name, option.default)
            self.fields[f"{template_id}-{name}"] = _field_for(option, value)

    def option_rows(self) -> list[Row]:
        rows = {name: Row(template, []) for name, template in self.templates.items()}
        for template_id, name in self.offered:
            rows[template_id].fields.append(self[f"{template_id}-{name}"])
        return [row for row in rows.values() if row.fields]

    def clean(self) -> None:
        """A template need not state the bounds that its options have."""
        for template_id, name in self.offered:
            value = self.cleaned_data.get(f"{template_id}-{name}")
            if value is not None and value != "" and not is_allowed(name, value):
                self.add_error(f"{template_id}-{name}", "That is too high or too low.")
        super().clean()

    def settings(self) -> dict[str, Any]:
        options: dict[str, dict[str, Value]] = {}
        for (template_id, name), option in self.offered.items():
            value = self.cleaned_data[f"{template_id}-{name}"]
            if value not in (None, "", option.default):
                options.setdefault(template_id, {})[name] = value
        return super().settings() | {"options": options}


def _field_for(option: Option, value: Value) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.title,
        "help_text": option.description,
        "initial": value,
        "required": False,
    }
    if option.enum:
        choices = [(each, each.replace("_", " ").capitalize()) for each in option.enum]
        return forms.ChoiceField(choices=choices, widget=forms.RadioSelect, **common)
    if option.type == "boolean":
        return forms.BooleanField(**common)
    if option.type == "string":
        box = forms.Textarea({"rows": 2})
        return forms.CharField(max_length=MAX_OPTION_LENGTH, widget=box, **common)
    common |= {"min_value": option.minimum, "max_value": option.maximum}
    return forms.IntegerField(**common) if option.type == "integer" else forms.FloatField(**common)


class MixQuery(forms.Form):
    form = forms.ChoiceField(choices=Form)
    goal = forms.ChoiceField(choices=Goal)


class SectionForm(forms.Form):
    section = forms.IntegerField(required=False)
