from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import SavedSearch


@admin.register(SavedSearch)
class SavedSearchAdmin(ReadOnlyAdmin[SavedSearch]):
    list_display = ["id", "__str__", "owner_id"]
    search_fields = ["owner__email__exact"]
