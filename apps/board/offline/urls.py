from django.urls import path

from . import views

urlpatterns = [
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.shell_page, {"template": "board/offline.html"}, name="offline_today"),
    path(
        "offline/study/",
        views.shell_page,
        {"template": "practice/cards/player.html"},
        name="offline_player",
    ),
    path("offline/cards/", views.stock, name="offline_stock"),
]
