from django.urls import path

from . import views
from .anki.conflicts import views as conflicts
from .exports import views as exports

app_name = "portability"
urlpatterns = [
    path("import/", views.choose_file, name="import"),
    path("import/announce/", views.announce, name="announce"),
    path("import/<uuid:upload_id>/", views.show_upload, name="upload"),
    path("import/<uuid:upload_id>/part/", views.receive_part, name="part"),
    path("import/<uuid:upload_id>/reopen/", views.reopen, name="reopen"),
    path("import/<uuid:upload_id>/cancel/", views.cancel, name="cancel"),
    path("import/conflicts/", conflicts.show_conflicts, name="conflicts"),
    path("import/conflicts/<uuid:conflict_id>/", conflicts.choose, name="conflict"),
    path("export/account/<slug:extension>/", exports.export_account, name="export_account"),
    path("export/<uuid:deck_id>.<slug:extension>", exports.export_deck, name="export_deck"),
    path("export/ready/<uuid:job_id>/", exports.show_export, name="export"),
]
