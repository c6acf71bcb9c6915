from django.urls import path

from . import views

urlpatterns = [
    path("mix/", views.mix, name="mix"),
    path("<uuid:deck_id>/start/", views.start, name="start"),
    path("<uuid:deck_id>/tune/", views.tune, name="tune"),
    path("<uuid:deck_id>/events/", views.events, name="events"),
    path("exercises/<uuid:exercise_id>/state/", views.exercise_state, name="exercise_state"),
]
