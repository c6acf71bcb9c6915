"""Editing an item with formatting, media or gaps: its note changes, and its cards follow."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from apps.content.models import Item
from apps.content.operations import free_media
from apps.memory.models import Card
from apps.memory.operations.cards import create_cards
from apps.memory.operations.manual import suspend_cards
from apps.memory.operations.restoring import restore_cards

from .importing.existing import attached_files
from .importing.saving import rewrite
from .limits import MAX_SIDE_LENGTH
from .records import FIELD_SEPARATOR
from .rendering import cloze
from .rendering.errors import RenderError
from .rendering.notes import Rendered, Renderer
from .rendering.variants import ordinal_of


class NoteForm(forms.Form):
    """Has a text box for each field of the note. `tags` is the Library's own field."""

    template_name = "portability/_anki_note.html"

    def __init__(self, data: QueryDict | None, *, item: Item, tags: forms.Field, **kwargs: Any):
        super().__init__(data, initial={"tags": item.tags}, **kwargs)
        self.item, self.note = item, item.anki_note
        self.note_renderer = Renderer(self.note.note_type.note_type)
        self.cards = {ordinal_of(card.variant) or 0: card for card in item.cards.order_by("id")}
        texts = dict(enumerate(self.note.fields.split(FIELD_SEPARATOR)))
        for index, name in enumerate(self.note_renderer.note_type.fields):
            self.fields[f"field_{index}"] = forms.CharField(
                label=name,
                initial=texts.get(index, ""),
                required=False,
                max_length=MAX_SIDE_LENGTH,
                widget=forms.Textarea({"rows": 3, "dir": "auto", "autocapitalize": "none"}),
            )
        self.fields["tags"] = tags

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            texts = [text for name, text in self.cleaned_data.items() if name != "tags"]
            self.joined = FIELD_SEPARATOR.join(text.replace(FIELD_SEPARATOR, "") for text in texts)
            try:
                self.before = self._rendered(self.note.fields, self.item.tags)
                self.after = self._rendered(self.joined, self.cleaned_data["tags"])
            except RenderError as error:
                raise forms.ValidationError(str(error)) from error
            if self.after.problems and not self._working(self.after) and self._working(self.before):
                problem = next(iter(self.after.problems.values()))
                raise forms.ValidationError(f"That would leave no card to ask. {problem}")
        return self.cleaned_data

    @transaction.atomic
    def save(self) -> None:
        """A new gap gets a card. A card whose gap has gone is suspended, and keeps its history."""
        item, after = self.item, self.after
        self.note.fields = self.joined
        self.note.save()
        rewrite(item, after.draft)
        item.save()
        dropped = item.attachments.exclude(name__in=after.files)
        media_ids = list(dropped.values_list("media", flat=True))
        dropped.delete()
        free_media(media_ids)
        returning = Card.with_bin.filter(item=item, variant__in=after.draft.faces)
        restore_cards(cards=returning, now=timezone.now())
        first = next(iter(self.cards.values()))
        create_cards(
            policy=first.policy,
            wanted=[(item.pk, variant) for variant in after.draft.faces],
            review_deck=first.review_deck,
        )
        for ordinal in after.problems.keys() - self.before.problems.keys():
            cards = item.cards.filter(variant=self.note_renderer.variant(ordinal))
            suspend_cards(
                learner=item.owner, cards=cards, now=timezone.now(), reason=after.problems[ordinal]
            )

    def _rendered(self, fields: str, tags: str) -> Rendered:
        ordinals = set(filter(self.note_renderer.has_template, self.cards)) or {0}
        if self.note_renderer.note_type.is_cloze:
            ordinals |= {number - 1 for number in cloze.numbers_in(fields)}
        deck = self.item.decks.order_by("id").first()
        return self.note_renderer.render(
            fields=fields,
            tags=tags,
            decks=dict.fromkeys(sorted(ordinals), deck.name if deck else ""),
            find=attached_files([self.item.pk]).get(self.item.pk, {}).get,
            origin=self.item.origin,
        )

    def _working(self, rendered: Rendered) -> bool:
        return len(rendered.problems) < max(len(rendered.draft.faces), 1)
