from uuid import UUID

from apps.content.drafts import ItemDraft
from apps.notes.models import Note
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
    Note.objects.create(
        item=item,
        note_type=learner.note_types.create(checksum=1, definition=NOTE_TYPE),
        fields='SECRET picture <img src="SECRET.png">\x1f<b>cat</b>',
        modified=1700000000,
        checksum=2,
    )
