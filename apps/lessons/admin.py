"""Evidence is read-only here: changing it by hand would break citations."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from apps.content.admin import LargeTableAdmin
from apps.content.models import Citation, Source, SourceRevision, SourceSpan
from apps.lessons.exercises.admin import ExerciseTemplateAdmin
from apps.lessons.models import (
    Draft,
    ExerciseState,
    ExerciseTemplate,
    Lesson,
    Question,
    Statement,
    Tidbit,
)


class ReadOnlyAdmin(LargeTableAdmin[Any]):
    long_fields: list[str] = []

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer(*self.long_fields)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Lesson)
class LessonAdmin(LargeTableAdmin[Lesson]):
    list_display = ["id", "deck", "form", "goal"]
    list_filter = ["form", "goal"]
    readonly_fields = ["deck", "revision", "form"]
    search_fields = ["deck__owner__email__exact"]


@admin.register(Tidbit)
class TidbitAdmin(LargeTableAdmin[Tidbit]):
    list_display = ["id", "item", "difficulty", "by_hand"]
    readonly_fields = ["item"]
    search_fields = ["item__owner__email__exact"]


@admin.register(Draft)
class DraftAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "owner_id", "kind", "stage", "updated_at"]
    list_filter = ["kind", "stage"]
    long_fields = ["given", "text", "found", "found_in", "pairings"]


@admin.register(Question)
class QuestionAdmin(ReadOnlyAdmin):
    list_display = ["id", "text", "lesson_id"]
    search_fields = ["lesson__deck__owner__email__exact"]


@admin.register(Statement)
class StatementAdmin(ReadOnlyAdmin):
    list_display = ["id", "__str__", "question_id", "span_id"]
    search_fields = ["question__lesson__deck__owner__email__exact"]


@admin.register(ExerciseState)
class ExerciseStateAdmin(ReadOnlyAdmin):
    list_display = ["id", "exercise_id", "hint_shown", "clock_started_at", "lines_revealed"]
    search_fields = ["exercise__session__owner__email__exact"]


@admin.register(Source)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["id", "name", "url", "owner_id", "kind", "created_at"]
    list_filter = ["kind"]


@admin.register(SourceRevision)
class SourceRevisionAdmin(ReadOnlyAdmin):
    list_display = ["id", "source", "number", "length", "sha256"]
    list_select_related = ["source"]
    search_fields = ["source__owner__email__exact"]
    long_fields = ["text", "search_text"]


@admin.register(SourceSpan)
class SourceSpanAdmin(ReadOnlyAdmin):
    list_display = ["id", "revision_id", "start", "end"]
    search_fields = ["revision__source__owner__email__exact"]


@admin.register(Citation)
class CitationAdmin(ReadOnlyAdmin):
    list_display = ["id", "item_id", "span_id"]
    search_fields = ["item__owner__email__exact"]


admin.site.register(ExerciseTemplate, ExerciseTemplateAdmin)
