from django.urls import path

from .views import chapters, pages, shelf, words

app_name = "reader"
urlpatterns = [
    path("", shelf.index, name="shelf"),
    path("new/", shelf.new, name="new"),
    path("shared/", shelf.shared, name="shared"),
    path("<uuid:book_id>/", pages.show, name="book"),
    path("<uuid:book_id>/known/", shelf.known, name="known"),
    path("<uuid:book_id>/delete/", shelf.delete, name="delete"),
    path("<uuid:book_id>/dictionary/", shelf.get_dictionary, name="get_dictionary"),
    path("<uuid:book_id>/contents/", chapters.contents, name="contents"),
    path("chapters/<uuid:chapter_id>/words/", chapters.before, name="before"),
    path("chapters/<uuid:chapter_id>/lesson/", chapters.make_lesson, name="make_lesson"),
    path("pages/<uuid:page_id>/place/", pages.place, name="place"),
    path("pages/<uuid:page_id>/known/", pages.know_rest, name="know_rest"),
    path("pages/<uuid:page_id>/known/undo/", pages.undo_known, name="undo_known"),
    path("pages/<uuid:page_id>/word/", words.show, name="word"),
    path("pages/<uuid:page_id>/word/save/", words.save, name="save"),
    path("pages/<uuid:page_id>/word/known/", words.assume, name="assume"),
    path("pages/<uuid:page_id>/word/explain/", words.explain, name="explain"),
]
