from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from apps.content.drafts import ItemDraft
from apps.memory.operations.items import add_items
from tests.factories import make_deck


def test_words_stored_before_capitals_counted_are_still_found(learner, now):
    deck = make_deck(learner, {"Sie": "you", "Tür": "Door", "gehen": "go"})
    [step] = import_module(
        "apps.content.migrations.0007_fingerprint_with_case"
    ).Migration.operations
    editor = SimpleNamespace(connection=connection)
    step.reverse_code(apps, editor)
    assert learner.items.get(front="Sie").fingerprint == ItemDraft("sie", "you").fingerprint

    step.code(apps, editor)

    drafts = [*(item.as_draft() for item in learner.items.all()), ItemDraft("sie", "you")]
    added = add_items(deck=deck, drafts=drafts, now=now)
    assert (added.items, added.duplicates) == (1, 3)
