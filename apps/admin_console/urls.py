from django.urls import path

from .views import door, health, learners, packs, running, storage

app_name = "admin_console"
urlpatterns = [
    path("healthz", health.health, name="health"),
    path("console/", running.status, name="status"),
    path("console/unlock/", door.unlock, name="unlock"),
    path("console/lock/", door.lock, name="lock"),
    path("console/jobs/<slug:job_id>/", running.settle_job, name="settle_job"),
    path("console/model/", running.model, name="model"),
    path("console/model/test/", running.try_model, name="try_model"),
    path("console/storage/", storage.storage, name="storage"),
    path("console/packs/", packs.index, name="packs"),
    path("console/packs/settings/", packs.choose, name="pack_settings"),
    path("console/packs/<uuid:pack_id>/remove/", packs.remove, name="remove_pack"),
    path("console/record/", running.record, name="record"),
    path("console/sign-ups/", learners.sign_ups, name="sign_ups"),
    path("console/learners/", learners.index, name="learners"),
    path(
        "console/learners/<uuid:learner_id>/password/", learners.set_password, name="set_password"
    ),
    path("console/learners/<uuid:learner_id>/inviting/", learners.inviting, name="inviting"),
    path("console/learners/<uuid:learner_id>/remove/", learners.remove, name="remove"),
]
