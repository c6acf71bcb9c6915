from django.contrib import admin

from apps.accounts.admin import KeptByMnemoAdmin

from .models import FileName, Token


@admin.register(Token)
class TokenAdmin(KeptByMnemoAdmin):
    exclude = ["digest"]
    list_display = ["name", "owner", "read_only", "created_at", "last_used_at"]
    list_select_related = ["owner"]
    search_fields = ["owner__email__exact"]
    search_help_text = "A learner's whole e-mail address."


@admin.register(FileName)
class FileNameAdmin(KeptByMnemoAdmin):
    list_display = ["name", "owner"]
    list_select_related = ["owner"]
