from django.db import models

from .cards import Card


class MergedCard(models.Model):
    """The UUID of a duplicate whose log a card has taken over. Offline devices still send it."""

    former_uuid = models.UUIDField(unique=True)
    card = models.ForeignKey(Card, models.CASCADE, related_name="merged")

    def __str__(self) -> str:
        return str(self.former_uuid)
