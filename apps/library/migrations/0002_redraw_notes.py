from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from apps.content.drafts import ItemDraft
from apps.classes.copies.merging import marks_of
from apps.notes.upgrading import redraw_notes


def wording_mark(draft: ItemDraft) -> str:
    return marks_of(draft).split()[0]


def redraw(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A copy's marks follow, or the new drawing would pass for an edit and block its updates."""
    items = apps.get_model("content", "Item")._base_manager
    copied = apps.get_model("library", "CopiedItem")._base_manager  # type: ignore[misc]
    marks = {}
    for before in redraw_notes(apps):
        # Read again, as PostgreSQL puts the keys of the faces in an order of its own.
        for item in items.filter(id__in=before):
            after = ItemDraft(item.front, item.back, item.reading, faces=item.faces)
            marks[wording_mark(before[item.pk])] = wording_mark(after)
    changed = []
    for row in copied.only("marks").iterator():
        wording, space, rest = row.marks.partition(" ")
        if wording in marks:
            row.marks = marks[wording] + space + rest
            changed.append(row)
    copied.bulk_update(changed, ["marks"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0001_initial"),
        ("memory", "0001_initial"),
        ("notes", "0001_initial"),
    ]

    operations = [migrations.RunPython(redraw, migrations.RunPython.noop)]
