from django.urls import path

from . import views
from .course import views as course

app_name = "drills"
urlpatterns = [
    path("<uuid:track_id>/course/", course.page, name="course"),
    path("<uuid:track_id>/course/start/", course.start, name="start_course"),
    path("course/<uuid:session_id>/word/", course.take_word, name="take_word"),
    path("course/<uuid:session_id>/no-listening/", course.stop_listening, name="stop_listening"),
    path("course/sentences/<uuid:exercise_id>/flag/", course.flag, name="flag_example"),
    path("<uuid:track_id>/test/", views.start, name="start"),
    path("<uuid:track_id>/journal/", views.journal, name="journal"),
    path("journal/<uuid:entry_id>/note/", views.note, name="note"),
    path("tests/<uuid:session_id>/built-in/", views.built_in, name="built_in"),
    path("sentences/<uuid:exercise_id>/regrade/", views.regrade, name="regrade"),
    path("sentences/<uuid:exercise_id>/own-verdict/", views.own_verdict, name="own_verdict"),
    path("sentences/<uuid:exercise_id>/flag/", views.flag, name="flag"),
]
