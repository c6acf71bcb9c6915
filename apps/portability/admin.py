from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import AnkiDeck, Conflict, DeletedNote, Exchange, Upload


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin[Upload]):
    list_display = ["id", "file", "owner_id", "job_id"]
    list_select_related = ["file"]


@admin.register(Exchange)
class ExchangeAdmin(ReadOnlyAdmin[Exchange]):
    list_display = ["id", "guid", "owner_id", "item_id"]


@admin.register(DeletedNote)
class DeletedNoteAdmin(ReadOnlyAdmin[DeletedNote]):
    list_display = ["id", "guid", "owner_id"]


@admin.register(AnkiDeck)
class AnkiDeckAdmin(ReadOnlyAdmin[AnkiDeck]):
    list_display = ["id", "name", "deck_id"]
    search_fields = ["deck__owner__email__exact"]


@admin.register(Conflict)
class ConflictAdmin(ReadOnlyAdmin[Conflict]):
    list_display = ["id", "field", "item_id"]
    search_fields = ["item__owner__email__exact"]
