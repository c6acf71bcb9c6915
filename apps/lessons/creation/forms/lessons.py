from dataclasses import asdict, replace
from uuid import uuid4

from django import forms
from django.http import QueryDict

from apps.content.fields import AnswersField, TagsField, TextField, text_box
from apps.content.limits import MAX_DECK_NAME_LENGTH, MAX_RUBRIC_LENGTH, MAX_TEXT_LENGTH
from apps.lessons.models import Form
from apps.lessons.reading.key_words import key_word
from apps.lessons.reading.quotes import find_quote
from apps.material.spans import one_line

from ..limits import MAX_HEADING_LENGTH, MAX_QUESTION_LENGTH, MAX_TIDBITS
from ..values import LessonContent, Range, TidbitDraft

LINE = forms.TextInput({"dir": "auto"})


class TidbitForm(forms.Form):
    """Changes a tidbit's wording, never its passage. A poem's line is its passage, so it stays."""

    concept = forms.CharField(max_length=MAX_TEXT_LENGTH, widget=LINE)
    definition = TextField(
        max_length=MAX_TEXT_LENGTH,
        widget=text_box(rows=3),
        help_text="If it holds the concept, that can be asked as a gap.",
    )
    notes = TextField(required=False, max_length=MAX_TEXT_LENGTH, widget=text_box(rows=2))
    tags = TagsField(required=False)
    difficulty = forms.TypedChoiceField(
        choices=[(1, "1 Easy"), (2, "2"), (3, "3"), (4, "4"), (5, "5 Hard")],
        coerce=int,
        widget=forms.RadioSelect,
    )
    choices = AnswersField(label="Wrong answers for multiple choice, one to a line", required=False)
    rubric = TextField(
        label="What an explanation in your own words must say",
        required=False,
        max_length=MAX_RUBRIC_LENGTH,
        widget=text_box(rows=2),
    )

    def __init__(
        self, data: QueryDict | None, *, content: LessonContent, tidbit: TidbitDraft
    ) -> None:
        initial = asdict(tidbit) | {
            "tags": " ".join(tidbit.tags),
            "choices": "\n".join(tidbit.choices),
        }
        super().__init__(data, initial=initial, auto_id=f"{tidbit.origin}_%s")
        self.content, self.tidbit = content, tidbit
        if content.form == Form.POEM:
            del self.fields["definition"]
            self.fields["concept"].label, self.fields["notes"].label = "Key word", "Meaning"
        elif earlier := self._earlier():
            self.fields["depends_on"] = forms.MultipleChoiceField(
                label="Builds on",
                choices=[(each.origin, each.concept[:60]) for each in earlier],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def clean_concept(self) -> str:
        concept: str = self.cleaned_data["concept"]
        if self.content.form == Form.POEM and not find_quote(self.tidbit.definition, concept):
            raise forms.ValidationError("Choose a word of the line, spelt as it is there.")
        return concept

    def changed_tidbit(self) -> TidbitDraft:
        data = self.cleaned_data
        return replace(
            self.tidbit,
            concept=data["concept"],
            definition=data.get("definition", self.tidbit.definition),
            notes=data["notes"],
            tags=tuple(data["tags"].split()),
            difficulty=data["difficulty"],
            choices=tuple(data["choices"]),
            rubric=data["rubric"],
            depends_on=tuple(data.get("depends_on", self.tidbit.depends_on)),
            by_hand=self.tidbit.by_hand or self.has_changed(),
        )

    def _earlier(self) -> tuple[TidbitDraft, ...]:
        tidbits = self.content.tidbits
        if self.tidbit in tidbits:
            return tidbits[: tidbits.index(self.tidbit)]
        return tuple(each for each in tidbits if each.spans[:1] <= self.tidbit.spans)


class NewTidbitForm(TidbitForm):
    """The passage is given as words, so that it can be selected, pasted or typed."""

    passage = TextField(
        max_length=MAX_TEXT_LENGTH,
        widget=text_box(rows=3),
        help_text="Words of the lesson’s text, exactly as they stand there.",
    )
    field_order = ["passage"]

    def __init__(
        self, data: QueryDict | None, *, content: LessonContent, selected: Range | None
    ) -> None:
        self.selected = selected
        blank = TidbitDraft(uuid4().hex, "", "", spans=(selected,) if selected else ())
        super().__init__(data, content=content, tidbit=blank)
        self.initial["passage"] = content.quote(blank)
        self.initial["definition"] = one_line(content.quote(blank))
        if selected:
            self.initial["concept"] = key_word(self.initial["definition"], content.text)
        if not content.text:
            del self.fields["passage"]

    def clean_passage(self) -> None:
        text, words = self.content.text, self.cleaned_data["passage"]
        start, end = self.selected or (0, 0)
        if text[start:end].strip() != words:
            found = find_quote(text, words, start=start) or find_quote(text, words)
            if found is None:
                raise forms.ValidationError("These words are not in the lesson’s text.")
            start, end = found.start, found.end
        self.tidbit = replace(self.tidbit, spans=((start, end),))

    def clean(self) -> None:
        if len(self.content.tidbits) >= MAX_TIDBITS:
            raise forms.ValidationError(f"A lesson holds {MAX_TIDBITS:,} cards.")


class SelectionForm(forms.Form):
    """A range of a text, from the address."""

    start = forms.IntegerField(min_value=0)
    end = forms.IntegerField(min_value=1)

    def range_in(self, text: str) -> Range | None:
        if not self.is_valid():
            return None
        start, end = self.cleaned_data["start"], self.cleaned_data["end"]
        return (start, end) if start < end <= len(text) else None


class DroppedLineForm(forms.Form):
    revision = forms.IntegerField()
    start = forms.IntegerField()


class DetailsForm(forms.Form):
    name = forms.CharField(max_length=MAX_DECK_NAME_LENGTH, widget=LINE)
    title = forms.CharField(required=False, max_length=MAX_HEADING_LENGTH, widget=LINE)
    author = forms.CharField(required=False, max_length=MAX_HEADING_LENGTH, widget=LINE)


class QuestionForm(forms.Form):
    question = forms.CharField(label="Your question", max_length=MAX_QUESTION_LENGTH, widget=LINE)
