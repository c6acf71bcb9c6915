from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from apps.content.limits import MAX_QUERY_LENGTH
from apps.content.search import matching
from apps.practice.models import Judgement, Verdict
from apps.tracks.gaps import filled
from apps.tracks.models import Track

from .models import MAX_NOTE_LENGTH, JournalEntry
from .sentences.choosing import Way

MINUTES = (5, 10, 20)
MOST_PROMPTS = 100
MAX_GAP_LENGTH = 200
GAP_BOX = {"required": True, "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


def _ways(track: Track) -> list[tuple[str, str]]:
    return [
        (Way.INTO_TARGET, f"Into {track.language_name}"),
        (Way.OUT_OF_TARGET, f"From {track.language_name}"),
    ]


class StartForm(forms.Form):
    minutes = forms.TypedChoiceField(
        label="How long?",
        choices=[*((each, f"{each} min") for each in MINUTES), (0, "A number of sentences")],
        coerce=int,
        initial=MINUTES[0],
        widget=forms.RadioSelect,
        help_text="The clock runs only while a sentence is waiting for your answer.",
    )
    prompts = forms.IntegerField(
        label="How many sentences?", min_value=1, max_value=MOST_PROMPTS, initial=10, required=False
    )
    way = forms.TypedChoiceField(
        label="Which way?", coerce=Way, initial=Way.BOTH, widget=forms.RadioSelect
    )

    def __init__(self, data: Any, *, track: Track) -> None:
        super().__init__(data)
        way: Any = self.fields["way"]
        way.choices = [(Way.BOTH, "Both ways"), *_ways(track)]

    def clean(self) -> None:
        counts_prompts = self.cleaned_data.get("minutes") == 0
        if counts_prompts and self.cleaned_data.get("prompts", 1) is None:
            self.add_error("prompts", "Say how many sentences you want.")


class GapsForm(forms.Form):
    """Its `answer` is the whole sentence. An empty one means "I don't know"."""

    give_up = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, frame: Sequence[str]) -> None:
        super().__init__(data)
        self.frame = frame
        self.names = [f"gap{number}" for number in range(1, len(frame))]
        for number, name in enumerate(self.names, start=1):
            label = f"Gap {number} of {len(self.names)}" if self.names[1:] else "Your answer"
            box = forms.TextInput(GAP_BOX | {"aria-label": label, "autofocus": number == 1})
            self.fields[name] = forms.CharField(
                max_length=MAX_GAP_LENGTH, required=False, widget=box
            )

    def pieces(self) -> list[tuple[str, forms.BoundField]]:
        """Each gap, with the text before it."""
        return [(text, self[name]) for text, name in zip(self.frame, self.names, strict=False)]

    def clean(self) -> dict[str, Any]:
        typed = [self.cleaned_data.get(name, "") for name in self.names]
        gave_up = self.cleaned_data.get("give_up") or not any(typed)
        return {"answer": "" if gave_up else filled(self.frame, typed)}


class NoteForm(forms.Form):
    note = forms.CharField(max_length=MAX_NOTE_LENGTH, required=False, widget=forms.Textarea)


class JournalFilter(forms.Form):
    q = forms.CharField(
        label="Search",
        max_length=MAX_QUERY_LENGTH,
        required=False,
        widget=forms.SearchInput({"placeholder": "Search sentences, answers and notes"}),
    )
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Everything"),
            *Verdict.choices,
            ("flagged", "Flagged"),
            ("notes", "With a note"),
        ],
    )
    grammar = forms.ChoiceField(required=False)
    area = forms.ChoiceField(label="Deck", required=False)
    way = forms.ChoiceField(label="Direction", required=False)

    def __init__(self, data: Any, *, track: Track) -> None:
        super().__init__(data)
        areas = track.areas.select_related("deck")
        fields: dict[str, Any] = self.fields
        fields["grammar"].choices = [
            ("", "All grammar"),
            *((factor.key, factor.name) for factor in track.bundle.factors),
        ]
        fields["area"].choices = [
            ("", "All vocabulary"),
            *((area.uuid, area.description or area.deck.name) for area in areas),
        ]
        fields["way"].choices = [("", "Both ways"), *_ways(track)]

    def narrow(self, entries: QuerySet[JournalEntry]) -> QuerySet[JournalEntry]:
        """A filter that is not valid, such as an area since deleted, is left out."""
        self.is_valid()
        chosen = self.cleaned_data
        if text := chosen.get("q"):
            entries = entries.filter(matching(text))
        if key := chosen.get("grammar"):
            entries = entries.filter(attempt__exercise__content__factor_key=key)
        if area := chosen.get("area"):
            entries = entries.filter(attempt__exercise__content__area=area)
        if way := chosen.get("way"):
            entries = entries.filter(attempt__exercise__content__into_target=way == Way.INTO_TARGET)
        return entries.filter(_showing(chosen.get("show", "")))


def _showing(show: str) -> Q:
    match show:
        case "":
            return Q()
        case "flagged":
            return Q(flagged=True)
        case "notes":
            return ~Q(note="")
        case Verdict.CORRECT | Verdict.CLOSE | Verdict.WRONG:
            return Q(verdict=show)
    return Q(attempt__in=Judgement.objects.filter(superseded=False, verdict=show).values("attempt"))
