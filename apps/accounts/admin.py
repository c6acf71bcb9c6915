from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from .forms import UniqueEmailForm
from .models import Learner, SignUpChoice, Submission, Tally, UndoRecord
from .operations import expel_learner
from .paging import CappedPaginator
from .passwords import OPERATOR_PASSWORD_HELP
from .time_zones import time_zone_choices

RIGHTS = ["is_active", "may_invite", "is_staff", "is_superuser"]


class AddLearnerForm(UniqueEmailForm, AdminUserCreationForm[Learner]):
    pass


class ChangeLearnerForm(UniqueEmailForm, UserChangeForm[Learner]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zones = time_zone_choices(self.instance.time_zone)
        self.fields["time_zone"] = forms.ChoiceField(choices=zones)


@admin.register(Learner)
class LearnerAdmin(UserAdmin[Learner]):
    form = ChangeLearnerForm
    add_form = AddLearnerForm
    paginator = CappedPaginator
    show_full_result_count = False
    ordering = ["email"]
    list_display = ["email", "display_name", "joined_at", "last_login", "is_active"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["email", "display_name"]
    readonly_fields = ["uuid", "joined_at", "last_login"]
    add_fieldsets = ((None, {"fields": ["email", "usable_password", "password1", "password2"]}),)
    fieldsets = [
        (None, {"fields": ["email", "password", "uuid", "joined_at", "last_login"]}),
        ("Profile", {"fields": ["display_name", "native_language", "time_zone"]}),
        ("Access", {"fields": [*RIGHTS, "groups"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Learner]:
        return super().get_queryset(request).filter(forgotten_at=None)

    def get_readonly_fields(self, request: HttpRequest, obj: Learner | None = None) -> list[str]:
        """Every start gives the operator's account its rights again."""
        return [*self.readonly_fields, *(RIGHTS if obj and obj.is_operator else [])]

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        """This form can also disable a password, which no validator sees."""
        learner = self.get_object(request, id)
        if learner and learner.is_operator:
            messages.error(request, OPERATOR_PASSWORD_HELP)
            return redirect("admin:accounts_learner_change", id)
        return super().user_change_password(request, id, form_url)

    def get_deleted_objects(self, objs: Iterable[Learner], request: HttpRequest) -> Any:
        """Django would load and list every row of theirs, and there may be millions."""
        names = [f"{learner}, with everything they have made and studied" for learner in objs]
        return names, {"learners": len(names)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: Iterable[Learner]) -> Any:
        """Django's entry would keep the e-mail address."""
        unnamed = [Learner(pk=0, email="A removed learner") for _ in queryset]
        return super().log_deletions(request, unnamed)  # type: ignore[arg-type]

    def delete_model(self, request: HttpRequest, obj: Learner) -> None:
        expel_learner(learner=obj, now=timezone.now())

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Learner]) -> None:
        for learner in queryset:
            self.delete_model(request, learner)


class KeptByMnemoAdmin(admin.ModelAdmin[Any]):
    paginator = CappedPaginator
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


admin.site.register(SignUpChoice, KeptByMnemoAdmin, list_display=["since", "is_open"])
admin.site.register(Tally, KeptByMnemoAdmin, list_display=["key", "count", "ends_at"])
admin.site.register(Submission, KeptByMnemoAdmin, list_display=["key", "expires_at"])


@admin.register(UndoRecord)
class UndoRecordAdmin(KeptByMnemoAdmin):
    list_display = ["id", "owner"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[UndoRecord]:
        return super().get_queryset(request).defer("data")

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Without one, part of a stopped import would stay."""
        return False
