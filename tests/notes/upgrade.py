"""Leaves notes as the last release drew them, migrates, and prints what became of them."""

import json
from dataclasses import asdict, replace

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from apps.classes.copies.merging import marks_of
from apps.classes.models import CopiedItem
from apps.content.drafts import ItemDraft
from apps.content.models import Item
from apps.notes.stock import BASIC, CLOZE

WATER = r"\(\ce{H2O}\)"
CODE = "if a:<br>&nbsp; b"


def face(prompt, answer, **more):
    old = {"prompt_html": prompt, "answer_html": "<math>as it was</math>"}
    return {"prompt": prompt, "answer": answer, **old, **more}


# The note's type and fields, and the item's back and faces.
NOTES = {
    "water": (BASIC, WATER, WATER, {"forward": face("water", WATER, accepted=["H2O"])}),
    "code": (BASIC, CODE, "if a:\nb", {}),
    "edited": (BASIC, CODE, "my own words", {}),
    "bold": (BASIC, "<b>x</b>", "x", {"forward": face("bold", "x")}),
    r"\({{c1::x^{2}}}\)": (
        CLOZE,
        "",
        "",
        {"cloze 1": face("", "x^{2"), "cloze 2": face("", "gone")},
    ),
}


def leave_notes():
    released = [(app, "0001_initial") for app in ("portability", "library", "memory")]
    executor = MigrationExecutor(connection)
    executor.migrate(released)
    model = executor.loader.project_state(released).apps.get_model
    owner = model("accounts.Learner").objects.create(email="ana@example.com")
    deck = model("content.Deck").objects.create(owner=owner, name="Copy")
    copy = model("library.Copy").objects.create(deck=deck, updated_at=timezone.now())
    for number, (front, (note_type, second, back, faces)) in enumerate(NOTES.items()):
        item = model("content.Item").objects.create(
            owner=owner, front=front, back=back, faces=faces, fingerprint=number, origin=front
        )
        item.refresh_from_db()
        deck.entries.create(item=item, position=number)
        model("portability.AnkiNote").objects.create(
            item=item,
            note_type=model("portability.AnkiNoteType").objects.create(
                owner=owner, checksum=number, definition=asdict(replace(note_type, id=number))
            ),
            fields=f"{front}\x1f{second}",
            modified=1,
            checksum=1,
        )
        marks = marks_of(ItemDraft(front, back, faces=item.faces))
        copy.taken.create(key=item.uuid, item=item, marks=marks)


def main():
    leave_notes()
    call_command("migrate", verbosity=0)
    items = Item.objects.order_by("id")
    copied = CopiedItem.objects.all()
    found = {
        "items": [[item.back, item.faces] for item in items],
        "searchable": all(item.search_text in ("", item.as_draft().search_text) for item in items),
        "unedited": [row.marks == marks_of(row.item.as_draft()) for row in copied],
    }
    print(json.dumps(found))
