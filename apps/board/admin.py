from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import Activity, Board, PushDevice, Reminder


@admin.register(Board)
class BoardAdmin(ReadOnlyAdmin[Board]):
    list_display = ["id", "owner_id", "visited_on"]


@admin.register(Activity)
class ActivityAdmin(ReadOnlyAdmin[Activity]):
    list_display = ["id", "type", "board_id", "mode", "state", "updated_at"]
    list_filter = ["state"]
    search_fields = ["board__owner__email__exact"]


@admin.register(Reminder)
class ReminderAdmin(ReadOnlyAdmin[Reminder]):
    list_display = ["id", "owner_id", "hour", "by_email", "considered_on"]
    exclude = ["site"]


@admin.register(PushDevice)
class PushDeviceAdmin(ReadOnlyAdmin[PushDevice]):
    list_display = ["id", "reminder_id"]
    fields = ["reminder"]
    search_fields = ["reminder__owner__email__exact"]
