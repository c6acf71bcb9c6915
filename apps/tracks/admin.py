from django.contrib import admin

from apps.content.admin import LargeTableAdmin
from apps.memory.admin import ReadOnlyAdmin

from .models import (
    Area,
    AssumedWord,
    Placement,
    Proposal,
    SeenSentence,
    Suggestion,
    TickedFactor,
    Track,
)

BY_TRACK_OWNER = ["track__owner__email__exact"]


@admin.register(Track)
class TrackAdmin(LargeTableAdmin[Track]):
    list_display = ["id", "__str__", "owner_id", "level", "created_at"]
    list_filter = ["level"]
    readonly_fields = ["uuid", "owner", "language", "starred", "policy"]


@admin.register(TickedFactor)
class TickedFactorAdmin(LargeTableAdmin[TickedFactor]):
    list_display = ["id", "track", "item"]
    search_fields = BY_TRACK_OWNER
    readonly_fields = ["track", "item"]


@admin.register(Area)
class AreaAdmin(LargeTableAdmin[Area]):
    list_display = ["id", "track", "deck"]
    search_fields = BY_TRACK_OWNER
    readonly_fields = ["uuid", "track", "deck", "starter"]


@admin.register(Proposal)
class ProposalAdmin(LargeTableAdmin[Proposal]):
    list_display = ["id", "track", "description"]
    search_fields = BY_TRACK_OWNER
    readonly_fields = ["uuid", "track", "area", "run", "replacing"]


@admin.register(Suggestion)
class SuggestionAdmin(LargeTableAdmin[Suggestion]):
    list_display = ["id", "word", "meaning", "pruned"]
    search_fields = ["proposal__track__owner__email__exact"]
    readonly_fields = ["proposal", "run"]


@admin.register(Placement)
class PlacementAdmin(ReadOnlyAdmin[Placement]):
    list_display = ["id", "track_id", "started_at", "finished_at"]
    search_fields = BY_TRACK_OWNER


@admin.register(AssumedWord)
class AssumedWordAdmin(ReadOnlyAdmin[AssumedWord]):
    list_display = ["id", "owner_id", "language", "key", "reason"]
    search_fields = ["owner__email__exact"]


@admin.register(SeenSentence)
class SeenSentenceAdmin(ReadOnlyAdmin[SeenSentence]):
    list_display = ["id", "owner_id", "seen_at", "flagged"]
    search_fields = ["owner__email__exact"]
