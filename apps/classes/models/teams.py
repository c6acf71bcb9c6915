from secrets import token_urlsafe
from uuid import uuid4

from django.db import models
from django.urls import reverse

from apps.accounts.models import Learner
from apps.content.models import Deck

from ..limits import MAX_NAME_LENGTH, MAX_TEAM_NAME_LENGTH


def new_token() -> str:
    return token_urlsafe(18)


class Team(models.Model):
    """A named group. Its owner is a member too. A class is a team that has teachers."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    owner = models.ForeignKey(Learner, models.CASCADE, related_name="owned_teams")
    name = models.CharField(max_length=MAX_TEAM_NAME_LENGTH)
    is_class = models.BooleanField(
        default=False, editable=False, help_text="It never changes, as members joined on its terms."
    )
    token = models.CharField(max_length=24, default=new_token, unique=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("classes:team", args=[self.uuid])


class Membership(models.Model):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships", db_index=False)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="memberships")
    shows_progress = models.BooleanField(
        default=False, help_text="The team's owner sees when they studied and what they miss."
    )
    is_teacher = models.BooleanField(default=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="In a class.")
    made_account = models.BooleanField(default=False, help_text="The class made the account.")
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "learner"], name="member_once")]

    def __str__(self) -> str:
        return self.team.name

    @property
    def is_owner(self) -> bool:
        return self.learner_id == self.team.owner_id


class JoinCode(models.Model):
    """Admits pupils to a class for a while."""

    team = models.OneToOneField(Team, models.CASCADE, related_name="code")
    teacher = models.ForeignKey(
        Membership, models.CASCADE, related_name="+", help_text="Whose right to invite counts."
    )
    letters = models.CharField(max_length=8, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.letters[:4]}-{self.letters[4:]}"

    def get_absolute_url(self) -> str:
        return reverse("classes:enter_code", query={"code": str(self)})


class PasswordReset(models.Model):
    """It stays with the pupil, and whoever has the new password cannot hide it."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="password_resets")
    teacher = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Reset on {self.made_at:%Y-%m-%d}"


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
        return reverse("classes:shared", args=[self.token])
