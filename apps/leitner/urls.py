from django.urls import path

from . import views
from .chosen import views as chosen
from .days_off import views as days_off
from .exams import views as exams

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
    path("settings/days-off/", days_off.days_off, name="days_off"),
    path("settings/days-off/week/", days_off.weekdays, name="weekdays"),
    path("holidays/<uuid:holiday_id>/end/", days_off.end_holiday, name="end_holiday"),
    path("review/as-usual/", days_off.study_today, name="study_today"),
    path("decks/<uuid:deck_id>/exam/", exams.deck_exam, name="deck_exam"),
    path("searches/<uuid:search_id>/exam/", exams.search_exam, name="search_exam"),
    path("exams/new/", exams.new_exam, name="new_exam"),
    path("exams/<uuid:exam_id>/readiness/", exams.readiness, name="exam_readiness"),
    path("exams/<uuid:exam_id>/remove/", exams.remove, name="remove_exam"),
]
