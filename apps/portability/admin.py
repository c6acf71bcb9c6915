from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import Upload


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin[Upload]):
    list_display = ["id", "file", "owner_id", "job_id"]
    list_select_related = ["file"]
