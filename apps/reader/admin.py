from django.contrib import admin

from apps.memory.admin import ReadOnlyAdmin

from .models import Book, Chapter, Explanation, Page, SavedWord


@admin.register(Book)
class BookAdmin(ReadOnlyAdmin[Book]):
    list_display = ["id", "title", "owner_id", "language", "word_count"]


@admin.register(Chapter)
class ChapterAdmin(ReadOnlyAdmin[Chapter]):
    list_display = ["id", "title", "book_id"]
    search_fields = ["book__owner__email__exact"]


@admin.register(Page)
class PageAdmin(ReadOnlyAdmin[Page]):
    list_display = ["id", "number", "book_id"]
    search_fields = ["book__owner__email__exact"]


@admin.register(SavedWord)
class SavedWordAdmin(ReadOnlyAdmin[SavedWord]):
    list_display = ["id", "item_id", "page_id"]
    search_fields = ["item__owner__email__exact"]


@admin.register(Explanation)
class ExplanationAdmin(ReadOnlyAdmin[Explanation]):
    list_display = ["id", "page_id", "run_id"]
    search_fields = ["page__book__owner__email__exact"]
