"""A card's state is the fold of its log, so neither can be edited here."""

from django.contrib import admin
from django.http import HttpRequest

from apps.content.admin import LargeTableAdmin, M

from .models import Card, DayTotal, Fit, MergedCard, Policy, ReviewEvent, SchedulerDefaults, Tally


class ReadOnlyAdmin(LargeTableAdmin[M]):
    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


@admin.register(Card)
class CardAdmin(ReadOnlyAdmin[Card]):
    list_display = ["id", "item", "variant", "owner_id", "status", "box", "due_on", "reviews"]
    list_select_related = ["item"]
    list_filter = ["status"]


@admin.register(ReviewEvent)
class ReviewEventAdmin(ReadOnlyAdmin[ReviewEvent]):
    list_display = ["id", "at", "owner_id", "card_id", "sequence", "kind", "rating", "policy_id"]


@admin.register(MergedCard)
class MergedCardAdmin(ReadOnlyAdmin[MergedCard]):
    list_display = ["id", "former_uuid", "card_id"]
    search_fields = ["card__owner__email__exact"]


@admin.register(Policy)
class PolicyAdmin(ReadOnlyAdmin[Policy]):
    list_display = ["id", "scheduler_name", "owner_id", "deck_id", "is_current"]
    list_filter = ["is_current"]


@admin.register(SchedulerDefaults)
class SchedulerDefaultsAdmin(ReadOnlyAdmin[SchedulerDefaults]):
    list_display = ["id", "scheduler_name", "owner_id", "options"]


@admin.register(Tally)
class TallyAdmin(ReadOnlyAdmin[Tally]):
    list_display = ["id", "owner_id", "card_id", "day", "result"]


@admin.register(DayTotal)
class DayTotalAdmin(ReadOnlyAdmin[DayTotal]):
    list_display = ["id", "owner_id", "day", "result", "count"]


@admin.register(Fit)
class FitAdmin(ReadOnlyAdmin[Fit]):
    list_display = ["id", "owner_id", "tried_on", "tests", "accepted"]
