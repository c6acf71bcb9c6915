from datetime import date, datetime
from typing import Any, ClassVar
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .days import study_date
from .languages import MAX_CODE_LENGTH, validate_language
from .logins import NO_ADDRESS, SLIP, address_of, password_on

OPERATOR_EMAIL = "admin@localhost"


class LearnerManager(BaseUserManager["Learner"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return (email or "").strip().lower()

    def get_by_natural_key(self, username: str | None) -> "Learner":
        return self.get(email=address_of(username))

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "Learner":
        learner = self.model(email=self.normalize_email(email), **fields)
        learner.set_password(password)
        learner.save()
        return learner

    def create_superuser(self, email: str, password: str | None = None) -> "Learner":
        return self.create_user(email, password, is_staff=True, is_superuser=True)


class UpdatedOnlyField(models.DateTimeField[datetime | None, datetime | None]):
    """`save` leaves it as it is in the database, so an object read earlier cannot put it back."""

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return None if add else models.F(self.name)


class Learner(AbstractBaseUser, PermissionsMixin):
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    email = models.EmailField("e-mail", unique=True)
    display_name = models.CharField(max_length=80, blank=True)
    native_language = models.CharField(
        max_length=MAX_CODE_LENGTH, default="en", validators=[validate_language]
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    may_invite = models.BooleanField(
        default=False, help_text="Their teams' links and their classes make new accounts."
    )
    has_joined_class = models.BooleanField(
        default=False, editable=False, help_text="Spares all others a query at each answer."
    )
    joined_at = models.DateTimeField(default=timezone.now)
    forgotten_at = models.DateTimeField(
        null=True, blank=True, editable=False, help_text="Set while the worker erases the account."
    )
    held_at = UpdatedOnlyField(
        null=True, blank=True, editable=False, help_text="Renewed while a long transaction runs."
    )

    objects: ClassVar[LearnerManager] = LearnerManager()

    USERNAME_FIELD = "email"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="learner_email_in_any_case")]

    def __str__(self) -> str:
        return self.email

    def check_password(self, raw_password: str | None) -> bool:
        """A slip's password becomes an ordinary one at its first use."""
        if not (self.slip_password and raw_password):
            return super().check_password(raw_password)
        if not constant_time_compare(raw_password.strip().lower(), self.slip_password):
            return False
        hashed = make_password(self.slip_password)
        if Learner.objects.filter(pk=self.pk, password=self.password).update(password=hashed):
            self.password = hashed
            return True
        self.refresh_from_db(fields=["password"])  # A double tap, or a reset, came first.
        return self.check_password(raw_password)

    @property
    def slip_password(self) -> str:
        return password_on(self.password) if self.password.startswith(SLIP) else ""

    @property
    def has_address(self) -> bool:
        return not self.email.endswith(NO_ADDRESS)

    @property
    def login_name(self) -> str:
        return self.email.removesuffix(NO_ADDRESS)

    @property
    def is_operator(self) -> bool:
        return self.email == OPERATOR_EMAIL

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def study_date(self, now: datetime) -> date:
        return study_date(now, self.zone)

    def study_day(self, now: datetime) -> int:
        """The study date as a number, which is how schedulers and cards count days."""
        return self.study_date(now).toordinal()


class SignUpChoice(models.Model):
    """What the operator chose in the console. There is no row until they do."""

    is_open = models.BooleanField(default=False)
    since = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_sign_up_choice")]

    def __str__(self) -> str:
        return f"{'Open' if self.is_open else 'By invitation'} since {self.since:%Y-%m-%d}"


class Tally(models.Model):
    """How often something was tried lately. The key is a keyed hash, so it names nobody."""

    key = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A form that was sent lately. The key is a keyed hash, so it keeps nothing that was typed."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="submissions")
    key = models.CharField(max_length=64, unique=True)
    location = models.TextField(blank=True, help_text="Where it led. Empty while it is at work.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class UndoRecord(models.Model):
    """How to undo one committed part of a long transaction, for as long as its learner is held."""

    owner = models.ForeignKey(Learner, models.CASCADE, related_name="+")
    data = models.BinaryField(help_text="An `undo.Changes`.")

    def __str__(self) -> str:
        return f"Part {self.pk} of a long transaction"
