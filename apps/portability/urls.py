from django.urls import path

from . import views
from .exports import views as exports

app_name = "portability"
urlpatterns = [
    path("import/", views.choose_file, name="import"),
    path("import/announce/", views.announce, name="announce"),
    path("import/<uuid:upload_id>/", views.show_upload, name="upload"),
    path("import/<uuid:upload_id>/part/", views.receive_part, name="part"),
    path("import/<uuid:upload_id>/reopen/", views.reopen, name="reopen"),
    path("import/<uuid:upload_id>/cancel/", views.cancel, name="cancel"),
    path("export/account/<slug:extension>/", exports.export_account, name="export_account"),
    path("export/<uuid:deck_id>.<slug:extension>", exports.export_deck, name="export_deck"),
    path("export/ready/<uuid:job_id>/", exports.show_export, name="export"),
]
