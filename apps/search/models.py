from urllib.parse import urlencode
from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.accounts.models import Learner

from .limits import MAX_NAME_LENGTH, MAX_SEARCH_LENGTH


class SavedSearch(models.Model):
    """A search under a name. It keeps no results, so it finds whatever matches today."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(
        Learner, models.CASCADE, related_name="saved_searches", db_index=False
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    query = models.TextField(max_length=MAX_SEARCH_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="search_name_once")]
        verbose_name_plural = "saved searches"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The list of what it finds."""
        return f"{reverse('library:items')}?{urlencode({'q': self.query})}"
