from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.accounts.admin import KeptByMnemoAdmin

from .models import Job, Piece, StoredFile


@admin.register(Job)
class JobAdmin(KeptByMnemoAdmin):
    list_display = ["created_at", "task", "owner", "status", "step", "reason", "try_number"]
    list_filter = ["status"]
    list_select_related = ["owner"]
    search_fields = ["owner__email__exact"]
    search_help_text = "A learner's whole e-mail address."


@admin.register(StoredFile)
class StoredFileAdmin(KeptByMnemoAdmin):
    list_display = ["name", "owner", "size", "expires_at"]
    list_select_related = ["owner"]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """It may be a card's film, or part of a lesson that is being made."""
        return False


@admin.register(Piece)
class PieceAdmin(StoredFileAdmin):
    list_display = ["file", "number"]
    list_select_related = ["file"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Piece]:
        return super().get_queryset(request).defer("data")
