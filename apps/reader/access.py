from uuid import UUID

from django.shortcuts import get_object_or_404

from apps.accounts.http import LearnerRequest

from .models import Book, Chapter, Page


def owned_book(request: LearnerRequest, book_id: UUID) -> Book:
    return get_object_or_404(request.user.books, uuid=book_id)


def owned_chapter(request: LearnerRequest, chapter_id: UUID) -> Chapter:
    chapters = Chapter.objects.filter(book__owner=request.user, book__bin_entry=None)
    chapter = get_object_or_404(chapters.select_related("book"), uuid=chapter_id)
    chapter.book.owner = request.user
    return chapter


def owned_page(request: LearnerRequest, page_id: UUID) -> Page:
    pages = Page.objects.filter(book__owner=request.user, book__bin_entry=None)
    page = get_object_or_404(pages.select_related("book"), uuid=page_id)
    page.book.owner = request.user
    return page
