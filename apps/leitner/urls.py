from django.urls import path

from . import views
from .chosen import views as chosen

app_name = "leitner"
urlpatterns = [
    path("review/", views.review, name="review"),
    path("review/catch-up/", views.catch_up, name="catch_up"),
    path("decks/<uuid:deck_id>/practise/", views.practise, name="practise"),
    path("decks/<uuid:deck_id>/cram/", views.cram, name="cram"),
    path("study/these/", chosen.study_these, name="study_these"),
    path("study/these/ticked/", chosen.study_ticked, name="study_ticked"),
    path("study/these/start/", chosen.start, name="start_these"),
    path("settings/review/", views.review_settings, name="settings"),
]
