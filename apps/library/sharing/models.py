from secrets import token_urlsafe
from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.accounts.models import Learner
from apps.content.models import Deck, Item

from .limits import MAX_TEAM_NAME_LENGTH


def new_token() -> str:
    return token_urlsafe(18)


class Team(models.Model):
    """A named group. Its owner is a member too."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="owned_teams")
    name = models.CharField(max_length=MAX_TEAM_NAME_LENGTH)
    token = models.CharField(max_length=24, default=new_token, unique=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library:team", args=[self.uuid])


class Membership(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships", db_index=False)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="memberships")
    shows_progress = models.BooleanField(
        default=False, help_text="The team's owner sees when they studied and what they miss."
    )
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "learner"], name="member_once")]

    def __str__(self) -> str:
        return self.team.name

    @property
    def is_owner(self) -> bool:
        return self.learner_id == self.team.owner_id


class Share(models.Model):
    """Opens a deck or lesson to one team, or to anyone with the link. A private one has none."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="shares", db_index=False)
    membership = models.ForeignKey(
        Membership,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="shares",
        help_text="That of the deck's owner, so that leaving ends it. A public link has none.",
    )
    token = models.CharField(max_length=24, default=new_token, unique=True, editable=False)
    alone = models.BooleanField(default=False, help_text="The decks beneath it stay private.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deck", "membership"], name="shared_once_a_team"),
            models.UniqueConstraint(
                fields=["deck"], condition=models.Q(membership=None), name="one_public_link"
            ),
        ]

    def __str__(self) -> str:
        return self.deck.name

    def get_absolute_url(self) -> str:
        return reverse("library:shared", args=[self.token])


class Copy(models.Model):
    """Where a deck was copied from. The deck needs nothing of the original but its updates."""

    deck = models.OneToOneField(Deck, models.CASCADE, related_name="copy")
    original = models.ForeignKey(
        Deck, models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    share = models.ForeignKey(Share, models.SET_NULL, null=True, blank=True, related_name="copies")
    marks = models.CharField(
        max_length=64, blank=True, help_text="Of a lesson's text and heading, as last taken."
    )
    subdecks = models.JSONField(
        default=dict, blank=True, help_text="The decks beneath the original, as last taken."
    )
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return self.deck.name


class CopiedItem(models.Model):
    """An item of the original as last taken, by which to tell who has changed it since."""

    copy = models.ForeignKey(Copy, models.CASCADE, related_name="taken", db_index=False)
    key = models.UUIDField(help_text="The original item's UUID.")
    item = models.ForeignKey(
        Item,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="copied",
        help_text="Empty once the learner has deleted it, so that it does not come back.",
    )
    marks = models.CharField(max_length=64, help_text="A checksum of each of its parts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["copy", "key"], name="copied_once")]

    def __str__(self) -> str:
        return str(self.key)
