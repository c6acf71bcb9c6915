from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from apps.accounts.languages import NAMES
from apps.content.drafts import ItemDraft
from apps.content.fields import TagsField
from apps.content.models import Deck, Item
from apps.lexicon.queries import ready_packs
from apps.material.words import base_code
from apps.memory.schedulers.decay import MAX_THRESHOLD, MIN_THRESHOLD

from . import limits
from .bundles import Level
from .knowledge import entry_key
from .models import Area, AssumedWord, Proposal, Track, curated_bundles
from .word_lists import PackWords

WORD_ACTIONS = ("move", "share", "delete", "know")


def _line(placeholder: str = "") -> forms.TextInput:
    return forms.TextInput({"dir": "auto", "autocomplete": "off", "placeholder": placeholder})


def _guidance() -> forms.CharField:
    return forms.CharField(
        label="Guidance (optional)",
        required=False,
        max_length=limits.MAX_GUIDANCE_LENGTH,
        widget=_line("Mostly verbs, and nothing formal"),
    )


class GoalForm(forms.Form):
    descriptor = forms.CharField(
        label="What is it for?",
        help_text="Optional. It stands beside the language’s name, and steers its sentences.",
        required=False,
        max_length=limits.MAX_DESCRIPTOR_LENGTH,
        widget=_line("basic travel"),
    )
    level = forms.ChoiceField(
        choices=[(level.value, level.title()) for level in Level],
        initial=Level.BEGINNER.value,
        widget=forms.RadioSelect,
    )


def _languages() -> list[tuple[str, Any]]:
    bundled = {code: bundle.name for code, bundle in curated_bundles().items()}
    others = [pair for pair in NAMES.items() if pair[0] not in bundled and "-" not in pair[0]]
    unnamed = set(ready_packs().values_list("language", flat=True)) - NAMES.keys() - bundled.keys()
    return [
        ("", "Choose one"),
        ("With grammar and starter words", list(bundled.items())),
        ("Other languages", [*others, *((code, code) for code in sorted(unnamed))]),
    ]


class NewTrackForm(GoalForm):
    language = forms.ChoiceField(choices=_languages)
    field_order = ["language"]


class TrackSettingsForm(GoalForm):
    threshold = forms.IntegerField(
        label="Due when confidence falls below (%)",
        help_text="It rises with right answers and fades with time. Higher means more practice.",
        min_value=round(MIN_THRESHOLD * 100),
        max_value=round(MAX_THRESHOLD * 100),
    )

    def __init__(self, data: QueryDict | None, *, track: Track) -> None:
        threshold = round(track.scheduler.threshold * 100)
        initial = {"descriptor": track.descriptor, "level": track.level, "threshold": threshold}
        super().__init__(data, initial=initial)


class TopicForm(forms.Form):
    description = forms.CharField(
        label="What do you want to talk about?",
        max_length=limits.MAX_DESCRIPTION_LENGTH,
        widget=_line("ordering coffee, or a visit to the doctor"),
    )
    guidance = _guidance()
    tags = TagsField(
        label="Tags (optional)",
        required=False,
        max_length=limits.MAX_TAGS_LENGTH,
        widget=_line("food, travel"),
    )


class AttachForm(forms.Form):
    deck = forms.ModelChoiceField(Deck.objects.none(), to_field_name="uuid", empty_label=None)

    def __init__(self, data: QueryDict | None, *, track: Track) -> None:
        """Offers the decks that are, or may be, in the track's language."""
        super().__init__(data)
        fits = Q()
        for side in ("front_language", "back_language"):
            fits |= Q((f"{side}__in", ["", track.language]))
            fits |= Q((f"{side}__startswith", f"{track.language}-"))
        decks = track.owner.decks.filter(fits, kind=Deck.Kind.WORDS).exclude(areas__track=track)
        self.decks = decks.order_by("name")
        _offer(self, deck=self.decks)


class WordForm(forms.Form):
    word = forms.CharField(max_length=limits.MAX_WORD_LENGTH, widget=_line())
    meaning = forms.CharField(max_length=limits.MAX_WORD_LENGTH, widget=_line())
    reading = forms.CharField(
        label="Reading (optional)",
        required=False,
        max_length=limits.MAX_WORD_LENGTH,
        widget=_line(),
    )

    def __init__(self, data: QueryDict | None, *, area: Area) -> None:
        super().__init__(data, auto_id=f"%s-{area.uuid}")
        self.fields["word"].widget.attrs["lang"] = area.track.language
        pack, self.credit = area.track.pack, ""
        has_its_meanings = pack and base_code(area.meanings_in or pack.into) == pack.into
        self.dictionary = PackWords(pack) if pack and has_its_meanings else None
        if self.dictionary:
            self.fields["meaning"].required = False
            self.fields["meaning"].widget.attrs["placeholder"] = "Or the dictionary’s"

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors or given["meaning"] or not self.dictionary:
            return
        if entry := self.dictionary.find(given["word"]):
            language = self.dictionary.language
            if entry_key(given["word"], language) != entry_key(entry.lemma, language):
                given["word"] = entry.word
            given["meaning"], given["reading"] = entry.meaning, given["reading"] or entry.reading
            self.credit = self.dictionary.credit(entry)
        else:
            self.add_error("meaning", "The dictionary lacks this word. Type its meaning.")

    def draft(self) -> ItemDraft:
        word, meaning, reading = (
            self.cleaned_data[each] for each in ("word", "meaning", "reading")
        )
        return ItemDraft(word, meaning, reading, notes=self.credit)


class AssumeForm(forms.Form):
    """With no reason, the word is to be taught after all."""

    word = forms.CharField(max_length=limits.MAX_WORD_LENGTH // 2)
    reason = forms.TypedChoiceField(
        choices=[(each, each) for each in (AssumedWord.Reason.SAID, AssumedWord.Reason.IGNORED)],
        coerce=AssumedWord.Reason,
        required=False,
    )


class SelectionForm(forms.Form):
    """Some of an area's words, and what to do with them."""

    action = forms.ChoiceField(choices=[(name, name) for name in WORD_ACTIONS])
    words = forms.ModelMultipleChoiceField(
        Item.objects.none(),
        to_field_name="uuid",
        error_messages={"required": "Tick some words first."},
    )
    target = forms.ModelChoiceField(Area.objects.none(), to_field_name="uuid", required=False)

    def __init__(self, data: QueryDict, *, area: Area) -> None:
        super().__init__(data)
        _offer(self, words=area.deck.items.all(), target=area.track.areas.exclude(pk=area.pk))

    def clean(self) -> None:
        chosen = self.cleaned_data
        if not self.errors and chosen["action"] in ("move", "share") and chosen["target"] is None:
            raise forms.ValidationError("Choose the deck that the words should go to.")


class ProposalForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(name, name) for name in ("prune", "regenerate", "more", "accept", "discard")]
    )
    guidance = _guidance()

    def __init__(self, data: QueryDict | None, *, proposal: Proposal) -> None:
        super().__init__(data, initial={"guidance": proposal.guidance})
        # `ModelMultipleChoiceField` would hand SQLite a number of any size, and overflow it.
        choices = list(proposal.suggestions.values_list("pk", "word"))
        for name in ("shown", "kept"):
            self.fields[name] = forms.TypedMultipleChoiceField(
                choices=choices, coerce=int, required=False
            )
        self.fields["shown"].error_messages["invalid_choice"] = (
            "The list has changed since you opened it. Here it is as it is now."
        )


def _offer(form: forms.Form, **querysets: Any) -> None:
    for name, queryset in querysets.items():
        field = form.fields[name]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = queryset
