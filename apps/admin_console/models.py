from datetime import timedelta

from django.db import models

from apps.accounts.models import Learner

BEAT_EVERY = timedelta(seconds=15)


class Action(models.Model):
    """Who did what in the console. People are only linked to, so forgetting them blanks it."""

    class Kind(models.TextChoices):
        UNLOCK = "unlock", "unlocked the console"
        WRONG_PASSWORD = "wrong_password", "gave a wrong console password"
        SET_PASSWORD = "set_password", "set a new password for"
        REMOVE = "remove", "removed a learner"
        PAUSE = "pause", "made sign-ups by invitation"
        RESUME = "resume", "opened sign-ups"
        ALLOW_INVITING = "allow_inviting", "allowed invitations by"
        STOP_INVITING = "stop_inviting", "stopped invitations by"
        RETRY = "retry", "retried a job"
        DISMISS = "dismiss", "dismissed a failed job"
        TEST_MODEL = "test_model", "tested the model connection"
        ADD_PACK = "add_pack", "added files to a language pack"
        REMOVE_PACK = "remove_pack", "removed a language pack"
        PACK_SETTINGS = "pack_settings", "changed the settings for language packs"

    at = models.DateTimeField(db_index=True)
    actor = models.ForeignKey(Learner, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    learner = models.ForeignKey(Learner, models.SET_NULL, null=True, blank=True, related_name="+")
    job = models.CharField(max_length=256, blank=True)

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def names_learner(self) -> bool:
        kinds = self.Kind
        return self.kind in (kinds.SET_PASSWORD, kinds.ALLOW_INVITING, kinds.STOP_INVITING)


class Worker(models.Model):
    """The last sign of life from one worker cluster."""

    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
