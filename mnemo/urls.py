from django.contrib import admin
from django.urls import include, path

from . import help

handler400 = "mnemo.errors.bad_request"
handler500 = "mnemo.errors.server_error"

urlpatterns = [
    path("", include("apps.accounts.urls")),
    path("", include("apps.admin_console.urls")),
    path("", include("apps.board.urls")),
    path("", include("apps.classes.urls")),
    path("", include("apps.content.urls")),
    path("", include("apps.leitner.urls")),
    path("", include("apps.portability.urls")),
    path("", include("apps.notes.urls")),
    path("study/", include("apps.practice.urls")),
    path("library/searches/", include("apps.search.urls")),
    path("library/", include("apps.library.urls")),
    path("languages/", include("apps.tracks.urls")),
    path("languages/", include("apps.drills.urls")),
    path("read/", include("apps.reader.urls")),
    path("lessons/", include("apps.lessons.urls")),
    path("mistakes/", include("apps.remediation.urls")),
    path("chat/", include("apps.quiz.urls")),
    path("jobs/", include("apps.jobs.urls")),
    path("settings/tokens/", include("apps.api.tokens.urls")),
    path("help/", help.show, name="help"),
    path("help/<slug:page>/", help.show, name="help_page"),
    path("admin/", admin.site.urls),
]
