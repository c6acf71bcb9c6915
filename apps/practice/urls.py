from django.urls import path

from . import card_views, views
from .papers import views as papers

app_name = "practice"
urlpatterns = [
    path("<uuid:session_id>/", views.session, name="session"),
    path("<uuid:session_id>/next/", views.next_exercise, name="next"),
    path("<uuid:session_id>/finish/", views.finish, name="finish"),
    path("exercises/<uuid:exercise_id>/answer/", views.answer, name="answer"),
    path("exercises/<uuid:exercise_id>/verdict/", views.verdict, name="verdict"),
    path("<uuid:session_id>/batch/", card_views.batch, name="batch"),
    path("again/", card_views.again, name="again"),
    # Devices keep requests for these, so an upgrade must go on taking them.
    path("answers/", card_views.answer, name="answer_ticket"),
    path("answers/<uuid:attempt_id>/undo/", card_views.undo, name="undo"),
    path("judgements/<uuid:judgement_id>/overturn/", views.overturn_verdict, name="overturn"),
    path("judgements/<uuid:judgement_id>/keep/", views.keep_answer, name="keep_answer"),
    path("tests/new/", papers.new, name="new_paper"),
    path("tests/<uuid:session_id>/", papers.paper, name="paper"),
    path("tests/<uuid:session_id>/drafts/", papers.keep_drafts, name="keep_drafts"),
    path("tests/<uuid:session_id>/hand-in/", papers.hand_in, name="hand_in"),
    path("tests/<uuid:session_id>/print/", papers.print_paper, name="print_paper"),
    path("tests/overturn/<uuid:judgement_id>/", papers.overturn_verdict, name="overturn_on_paper"),
]
