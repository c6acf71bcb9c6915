from django.contrib import admin
from django.http import HttpRequest

from apps.content.admin import LargeTableAdmin

from .models import (
    Assignment,
    CopiedItem,
    Copy,
    JoinCode,
    MarkedAnswer,
    Membership,
    PasswordReset,
    Share,
    Team,
    Work,
)


@admin.register(Team)
class TeamAdmin(LargeTableAdmin[Team]):
    list_display = ["id", "name", "owner_id"]
    readonly_fields = ["uuid", "owner"]


@admin.register(Membership)
class MembershipAdmin(LargeTableAdmin[Membership]):
    list_display = ["id", "team_id", "learner_id", "shows_progress", "joined_at"]
    readonly_fields = [
        "uuid",
        "team",
        "learner",
        "shows_progress",
        "is_teacher",
        "made_account",
        "joined_at",
    ]
    search_fields = ["learner__email__exact"]


@admin.register(JoinCode)
class JoinCodeAdmin(LargeTableAdmin[JoinCode]):
    list_display = ["id", "team_id", "expires_at"]
    readonly_fields = ["team", "teacher", "letters"]
    search_fields = ["teacher__learner__email__exact"]


@admin.register(PasswordReset)
class PasswordResetAdmin(LargeTableAdmin[PasswordReset]):
    list_display = ["id", "learner_id", "made_at"]
    readonly_fields = ["learner", "teacher", "made_at"]
    search_fields = ["learner__email__exact"]


@admin.register(Assignment)
class AssignmentAdmin(LargeTableAdmin[Assignment]):
    list_display = ["id", "title", "due_on", "goal"]
    readonly_fields = ["uuid", "teacher", "deck", "goal", "keys", "size", "created_at"]
    search_fields = ["teacher__learner__email__exact"]


@admin.register(Work)
class WorkAdmin(LargeTableAdmin[Work]):
    list_display = ["id", "pupil_id", "assignment_id", "learnt"]
    readonly_fields = [field.name for field in Work._meta.fields]
    search_fields = ["pupil__learner__email__exact"]


@admin.register(MarkedAnswer)
class MarkedAnswerAdmin(LargeTableAdmin[MarkedAnswer]):
    list_display = ["id", "work_id", "key", "verdict"]
    readonly_fields = [field.name for field in MarkedAnswer._meta.fields]
    search_fields = ["work__pupil__learner__email__exact"]


@admin.register(Share)
class ShareAdmin(LargeTableAdmin[Share]):
    """An operator takes a link down by deleting its row."""

    list_display = ["id", "deck", "membership_id"]
    list_select_related = ["deck"]
    readonly_fields = ["deck", "membership"]
    search_fields = ["deck__owner__email__exact", "token__exact"]
    search_help_text = "A learner's whole e-mail address, or the last part of a link."

    def has_delete_permission(self, request: HttpRequest, obj: Share | None = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


@admin.register(Copy)
class CopyAdmin(LargeTableAdmin[Copy]):
    list_display = ["id", "deck_id", "original_id", "updated_at"]
    readonly_fields = ["deck", "original", "share", "marks", "updated_at"]
    search_fields = ["deck__owner__email__exact"]


@admin.register(CopiedItem)
class CopiedItemAdmin(LargeTableAdmin[CopiedItem]):
    list_display = ["id", "copy_id", "key", "item_id"]
    readonly_fields = ["copy", "key", "item", "marks"]
    search_fields = ["copy__deck__owner__email__exact"]
