from django.urls import path

from . import views

app_name = "search"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<uuid:search_id>/", views.edit, name="edit"),
    path("<uuid:search_id>/delete/", views.delete, name="delete"),
]
