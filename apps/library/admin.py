from django.contrib import admin
from django.http import HttpRequest

from apps.content.admin import LargeTableAdmin

from .models import CopiedItem, Copy, Membership, ReplacedText, Replacement, Share, Team


@admin.register(Team)
class TeamAdmin(LargeTableAdmin[Team]):
    list_display = ["id", "name", "owner_id"]
    readonly_fields = ["uuid", "owner"]


@admin.register(Membership)
class MembershipAdmin(LargeTableAdmin[Membership]):
    list_display = ["id", "team_id", "learner_id", "shows_progress", "joined_at"]
    readonly_fields = ["uuid", "team", "learner", "shows_progress", "joined_at"]
    search_fields = ["learner__email__exact"]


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


@admin.register(Replacement)
class ReplacementAdmin(LargeTableAdmin[Replacement]):
    list_display = ["id", "owner_id", "made_at"]
    readonly_fields = ["uuid", "owner", "find", "replacement", "made_at"]


@admin.register(ReplacedText)
class ReplacedTextAdmin(LargeTableAdmin[ReplacedText]):
    list_display = ["id", "replacement_id", "item_id", "key"]
    readonly_fields = ["replacement", "item", "key", "before", "after"]
    search_fields = ["replacement__owner__email__exact"]
