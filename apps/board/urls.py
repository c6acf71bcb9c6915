from django.urls import include, path

from . import views
from .reminders import views as reminders
from .study import views as study

app_name = "board"
urlpatterns = [
    path("", views.today, name="today"),
    path("activities/<uuid:activity_id>/dismiss/", views.dismiss, name="dismiss"),
    path("today/study/", study.study, name="study"),
    path("settings/reminders/", reminders.edit, name="reminders"),
    path("settings/reminders/device/", reminders.device, name="reminder_device"),
    path("reminders/stop/<str:token>/", reminders.stop, name="stop_reminders"),
    path("progress/", include("apps.board.progress.urls")),
    path("", include("apps.board.offline.urls")),
]
