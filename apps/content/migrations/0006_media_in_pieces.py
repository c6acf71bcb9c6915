from django.apps.registry import Apps
from django.db import migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from apps.jobs.upgrading import store_column

MAX_INLINE_BYTES = 64 * 1024


def move_large_files(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A transaction for each, so that SQLite reuses the room and a restart carries on."""
    media = apps.get_model("content", "Media").objects
    large = media.filter(size__gt=MAX_INLINE_BYTES, file=None)
    rows = list(large.values_list("pk", "owner", "digest", "content_type"))
    for pk, owner_id, digest, content_type in rows:
        with transaction.atomic():
            row = media.filter(pk=pk)
            fields = {"owner_id": owner_id, "name": str(digest), "content_type": content_type}
            row.update(file=store_column(apps, row, "data", **fields), data=b"")
    db = schema_editor.connection
    if rows and db.vendor == "postgresql" and not db.in_atomic_block:
        schema_editor.execute("VACUUM FULL content_media")  # Or the table would keep its size.


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("content", "0005_media_file")]

    operations = [migrations.RunPython(move_large_files, migrations.RunPython.noop)]
