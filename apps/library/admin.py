from django.contrib import admin

from apps.content.admin import LargeTableAdmin

from .models import ReplacedText, Replacement


@admin.register(Replacement)
class ReplacementAdmin(LargeTableAdmin[Replacement]):
    list_display = ["id", "owner_id", "made_at"]
    readonly_fields = ["uuid", "owner", "find", "replacement", "made_at"]


@admin.register(ReplacedText)
class ReplacedTextAdmin(LargeTableAdmin[ReplacedText]):
    list_display = ["id", "replacement_id", "item_id", "key"]
    readonly_fields = ["replacement", "item", "key", "before", "after"]
    search_fields = ["replacement__owner__email__exact"]
