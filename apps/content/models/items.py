from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

from apps.accounts.languages import MAX_CODE_LENGTH
from apps.accounts.models import Learner
from apps.llm.models import GenerationRun

from ..drafts import ItemDraft, joined_notes
from ..limits import MAX_READING_LENGTH, MAX_RUBRIC_LENGTH, MAX_TEXT_LENGTH
from ..numbers import number_after
from .bin import Binnable, OutsideBin, bin_index


class Item(Binnable):
    """One thing to know. However many decks hold it, it has one history."""

    class Kind(models.TextChoices):
        WORD = "word"
        FACTOR = "factor", "Grammar factor"
        TIDBIT = "tidbit"

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="items", db_index=False)
    number = models.BigIntegerField(
        editable=False, help_text="Its note id for Anki: milliseconds at creation, or Anki's own."
    )
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.WORD)
    front = models.TextField(max_length=MAX_TEXT_LENGTH)
    back = models.TextField(max_length=MAX_TEXT_LENGTH)
    reading = models.CharField(
        max_length=MAX_READING_LENGTH, blank=True, help_text="Such as kana or pinyin."
    )
    accepted = models.JSONField(default=list, blank=True, help_text="Further right backs.")
    accepted_fronts = models.JSONField(default=list, blank=True, help_text="Further right fronts.")
    choices = models.JSONField(
        default=list, blank=True, help_text="Wrong answers to offer in multiple choice."
    )
    rubric = models.TextField(
        max_length=MAX_RUBRIC_LENGTH, blank=True, help_text="What a free answer must say."
    )
    notes = models.TextField(max_length=MAX_TEXT_LENGTH, blank=True)
    hooks = models.TextField(
        max_length=MAX_TEXT_LENGTH, blank=True, help_text="Memory hooks. No share carries them."
    )
    faces = models.JSONField(
        default=dict, blank=True, help_text="`Faces`: cards with formatting, media or gaps."
    )
    tags = models.TextField(blank=True, help_text="Separated by spaces.")
    front_language = models.CharField(max_length=MAX_CODE_LENGTH, blank=True)
    back_language = models.CharField(max_length=MAX_CODE_LENGTH, blank=True)
    prerequisites = models.ManyToManyField(
        "self", symmetrical=False, related_name="dependants", blank=True
    )
    origin = models.CharField(
        max_length=200,
        blank=True,
        help_text="Its stable key where it came from, by which an update finds it again.",
    )
    run = models.ForeignKey(
        GenerationRun,
        models.RESTRICT,
        null=True,
        blank=True,
        db_index=False,
        related_name="+",
        help_text="The run in which a model wrote it.",
    )
    fingerprint = models.BigIntegerField(editable=False)
    search_text = models.TextField(editable=False)
    indexed_text = models.TextField(
        default="", editable=False, help_text="Its search text when its words were last indexed."
    )
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(
        editable=False, help_text="When it was made, or when what it says or its tags last changed."
    )

    objects = OutsideBin["Item"]()
    with_bin = models.Manager["Item"]()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "number"], name="item_number_once")]
        indexes = [
            models.Index(fields=["owner", "kind", "bin_entry"], name="item_by_kind"),
            models.Index(
                fields=["owner", "fingerprint", "kind", "bin_entry"], name="item_by_fingerprint"
            ),
            models.Index(
                fields=["owner"],
                condition=~models.Q(indexed_text=models.F("search_text")),
                name="item_unindexed",
            ),
            # Were these narrower, SQLite would take them for as good as `item_unindexed`.
            models.Index(
                fields=["owner", "created_at", "kind", "bin_entry"], name="item_by_creation"
            ),
            models.Index(fields=["owner", "edited_at", "kind", "bin_entry"], name="item_by_edit"),
            bin_index("item_in_bin"),
            models.Index(fields=["run"], condition=models.Q(run__isnull=False), name="item_by_run"),
        ]

    def __str__(self) -> str:
        return self.front[:80]

    def save(self, *args: Any, **kwargs: Any) -> None:
        draft = self.as_draft()
        self.fingerprint, self.search_text = draft.fingerprint, draft.search_text
        if self._state.adding:
            self.number = self.number or number_after(
                highest_number(self.owner_id), self.created_at
            )
            self.edited_at = self.edited_at or self.created_at
        elif self._is_edited(draft):
            self.edited_at = timezone.now()
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = {*kwargs["update_fields"], "edited_at"}
        super().save(*args, **kwargs)

    def _is_edited(self, draft: ItemDraft) -> bool:
        """Where it came from is no part of what it says."""
        stored = Item.with_bin.get(pk=self.pk).as_draft()
        return replace(stored, origin=draft.origin, run_id=draft.run_id) != draft

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split()

    @property
    def notes_and_hooks(self) -> str:
        return joined_notes(self.notes, self.hooks)

    def as_draft(self) -> ItemDraft:
        return ItemDraft(
            front=self.front,
            back=self.back,
            reading=self.reading,
            accepted=tuple(self.accepted or ()),
            notes=self.notes,
            tags=tuple(self.tag_list),
            origin=self.origin,
            run_id=self.run_id,
            accepted_fronts=tuple(self.accepted_fronts or ()),
            faces=self.faces,
            choices=tuple(self.choices or ()),
            rubric=self.rubric,
            hooks=self.hooks,
        )


def highest_number(owner_id: int) -> int:
    numbers = Item.with_bin.filter(owner=owner_id).order_by("-number")
    return numbers.values_list("number", flat=True).first() or 0
