from django.urls import path

from .views import faulty, hooks, repairs

app_name = "remediation"
urlpatterns = [
    path("", repairs.mistakes, name="mistakes"),
    path("start/", repairs.start, name="start"),
    path("items/<uuid:item_id>/why/", repairs.why, name="why"),
    path("items/<uuid:item_id>/hooks/", hooks.edit, name="hooks"),
    path("<uuid:episode_id>/", repairs.detail, name="detail"),
    path("<uuid:episode_id>/other/", repairs.rivals, name="rivals"),
    path("<uuid:episode_id>/cause/", repairs.confirm, name="confirm"),
    path("<uuid:episode_id>/skip/", repairs.skip, name="skip"),
    path("<uuid:episode_id>/practise/", repairs.practise, name="practise"),
    path("<uuid:episode_id>/check/", repairs.check, name="check"),
    path("repairs/<uuid:intervention_id>/go-on/", repairs.without_model, name="without_model"),
    path("repairs/<uuid:intervention_id>/rewrite/", faulty.rewrite, name="rewrite"),
    path("repairs/<uuid:intervention_id>/put-back/", faulty.put_back, name="put_back"),
    path("repairs/<uuid:intervention_id>/discard/", faulty.discard, name="discard"),
]
