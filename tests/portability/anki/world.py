from uuid import UUID

from apps.content.drafts import ItemDraft
from apps.notes.models import Note
from apps.portability.models import AnkiDeck, DeletedNote
from tests.factories import make_deck

DIGEST = UUID(int=0x5EC2E7)
NOTE_TYPE = {
    "id": 1700000000000,
    "name": "SECRET type",
    "is_cloze": False,
    "fields": ["Front", "Back"],
    "templates": [{"name": "Card 1", "question": "{{Front}}", "answer": "{{Back}}"}],
    "css": "",
}


def populate_anki(learner):
    face = {
        "prompt": "SECRET picture",
        "answer": "cat",
        "prompt_html": f'SECRET picture <img src="/media/{DIGEST}/">',
        "answer_html": "<b>cat</b>",
    }
    draft = ItemDraft("SECRET picture", "cat", origin="anki:abc", faces={"forward": face})
    item = make_deck(learner, [draft], name="SECRET from Anki").items.get()
    media = learner.media.create(digest=DIGEST, content_type="image/png", size=6, data=b"SECRET")
    item.attachments.create(media=media, name="SECRET.png")
    note = Note.objects.create(
        item=item,
        note_type=learner.note_types.create(checksum=1, definition=NOTE_TYPE),
        fields='SECRET picture <img src="SECRET.png">\x1f<b>cat</b>',
        modified=1700000000,
        checksum=2,
    )
    item.exchanges.create(
        owner=learner,
        guid="abc",
        note_type=note.note_type,
        versions=[[1700000000, {"Front": "0123456789abcdef"}, ["SECRET"], 0]],
        cards={"0": [[False], [0], False, 0, 0]},
        packed_at=1700000000000,
    )
    item.conflicts.create(field="Back", ours="SECRET cat", theirs="SECRET tom")
    AnkiDeck.objects.create(deck=item.decks.get(), name="SECRET in Anki")
    DeletedNote.objects.create(owner=learner, guid="SECRET")
