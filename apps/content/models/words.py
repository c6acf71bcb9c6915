from django.db import models

from apps.accounts.models import Learner

from ..search import MAX_WORD_LENGTH
from .items import Item


class ItemWord(models.Model):
    """A word on either side of an item, or a tag, by which it is found without reading the others.

    The worker writes these, so that imports need not. They hold only while the item's
    `indexed_text` equals its `search_text`, so an edit has nothing to keep in step.
    """

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    word = models.CharField(max_length=MAX_WORD_LENGTH)

    class Meta:
        indexes = [models.Index(fields=["owner", "word", "item"], name="item_by_word")]

    def __str__(self) -> str:
        return self.word
