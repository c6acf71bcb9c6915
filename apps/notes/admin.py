from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import Note, StoredNoteType


@admin.register(StoredNoteType)
class StoredNoteTypeAdmin(ReadOnlyAdmin[StoredNoteType]):
    list_display = ["id", "__str__", "owner_id"]


@admin.register(Note)
class NoteAdmin(ReadOnlyAdmin[Note]):
    list_display = ["id", "item_id", "note_type_id", "modified"]
    search_fields = ["item__owner__email__exact"]
