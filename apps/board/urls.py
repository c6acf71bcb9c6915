from django.urls import include, path

from . import views

app_name = "board"
urlpatterns = [
    path("", views.today, name="today"),
    path("activities/<uuid:activity_id>/dismiss/", views.dismiss, name="dismiss"),
    path("progress/", include("apps.board.progress.urls")),
    path("", include("apps.board.offline.urls")),
]
