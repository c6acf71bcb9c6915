from typing import TypeVar

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from apps.content.admin import LargeTableAdmin

from .models import Form, Pack, PackSettings, Sentence, Source, Word

M = TypeVar("M", bound=Model)


@admin.register(Pack, PackSettings, Source, Word, Form, Sentence)
class PackAdmin(LargeTableAdmin[M]):
    """Packs are added and removed in the console."""

    list_display = ["id", "__str__"]
    search_fields = []

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False
