from django.contrib import admin

from apps.content.admin import LargeTableAdmin

from .models import Exam, Holiday, PlannedCard, ReviewSettings


@admin.register(ReviewSettings)
class ReviewSettingsAdmin(LargeTableAdmin[ReviewSettings]):
    list_display = ["id", "owner_id", "daily_limit", "new_per_day", "catch_up_until"]
    readonly_fields = ["owner"]


@admin.register(Holiday)
class HolidayAdmin(LargeTableAdmin[Holiday]):
    list_display = ["id", "owner_id", "first_day", "last_day"]
    readonly_fields = ["owner"]


@admin.register(Exam)
class ExamAdmin(LargeTableAdmin[Exam]):
    list_display = ["id", "owner_id", "date", "daily_limit"]
    readonly_fields = ["owner", "deck", "search", "kept_for"]
    exclude = ["kept_cards"]


@admin.register(PlannedCard)
class PlannedCardAdmin(LargeTableAdmin[PlannedCard]):
    list_display = ["id", "exam_id", "card_id", "is_early"]
    readonly_fields = ["exam", "card", "item", "position", "is_early", "last_day"]
    search_fields = ["exam__owner__email__exact"]
