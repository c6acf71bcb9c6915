from uuid import uuid4

from django.db import models

from apps.accounts.models import Learner
from apps.content.models import Item

MAX_FIND_LENGTH = 1000


class Replacement(models.Model):
    """One find and replace, kept so that it can be undone."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="replacements")
    find = models.CharField(max_length=MAX_FIND_LENGTH)
    replacement = models.CharField(max_length=MAX_FIND_LENGTH, blank=True)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"“{self.find}” to “{self.replacement}”"


class ReplacedText(models.Model):
    """A field as a replacement found it and left it. The row goes when that is undone."""

    replacement = models.ForeignKey(
        Replacement, models.CASCADE, related_name="texts", db_index=False
    )
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    key = models.CharField(max_length=20, help_text="A column, or the position of a note's field.")
    before = models.TextField()
    after = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["replacement", "item", "key"], name="replaced_once")
        ]

    def __str__(self) -> str:
        return f"Field {self.key} of item {self.item_id}"
