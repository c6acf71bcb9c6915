"""A learner who uses one Anki profile and Mnemo side by side, an hour passing at each step."""

from datetime import timedelta
from io import BytesIO

from django.utils import timezone

from apps.content.models import Item
from apps.library.forms.editor import EditorForm
from apps.memory.models import Card
from apps.memory.schedulers import Rating
from apps.memory.verification import all_differences
from apps.notes.operations import edit_note
from apps.portability.account.downloads import DOWNLOADS
from apps.portability.models import Conflict
from tests.factories import review
from tests.portability.importing import import_bytes


class Trading:
    """Anki's core reads the real clock, so its notes are given this one's time as they change."""

    def __init__(self, learner, anki, time_machine):
        self.learner, self.anki, self.col, self._clock = learner, anki, anki.col, time_machine
        time_machine.move_to(timezone.now().replace(microsecond=0) - timedelta(days=60), tick=False)

    def wait(self, hours=1):
        self._clock.shift(timedelta(hours=hours))
        return timezone.now()

    def add_there(self, *fields, **options):
        return self._dated(self.anki.add(*fields, **options))

    def there(self, text=""):
        [note_id] = self.col.find_notes(text)
        return self.col.get_note(note_id)

    def edit_there(self, note, *, tags=None, **fields):
        note.load()
        for name, text in fields.items():
            note[name] = text
        note.tags = note.tags if tags is None else tags
        self.col.update_note(note)
        self._dated(note)

    def review_there(self, card, button=3):
        self.wait()
        card.load()
        card.start_timer()
        self.col.sched.answerCard(card, button)

    def edit_here(self, item=None, **changes):
        """In the editor. A field is named by its label."""
        item = Item.objects.get(pk=item.pk) if item else Item.objects.get()
        shown = EditorForm(None, instance=item)
        data = {each.name: changes.pop(each.label, each.value()) or "" for each in shown}
        assert not changes
        form = EditorForm(data | {"format": "html"}, instance=item)
        assert form.is_valid(), form.errors
        edit_note(edit=form.edit, now=self.wait())

    def review_here(self, card, rating=3):
        return review(Card.objects.get(pk=card.pk), Rating(rating), self.wait())

    def from_anki(self, **options):
        return self.anki.export(**options).read_bytes()

    def from_mnemo(self):
        package = BytesIO()
        DOWNLOADS["apkg"].write(self.learner, package, self.wait())
        return package.getvalue()

    def to_mnemo(self, package=None, **options):
        self.wait()
        report = import_bytes(self.learner, package or self.from_anki(), options=options)
        assert list(all_differences()) == []
        return report

    def to_anki(self, package=None, anki=None):
        path = self.anki.folder / "mnemo.apkg"
        path.write_bytes(package or self.from_mnemo())
        log = (anki or self.anki).take(path)
        assert not log.conflicting
        return log

    def trade(self):
        self.to_mnemo()
        self.to_anki()

    def _dated(self, note):
        self.col.db.execute(
            "UPDATE notes SET mod = ? WHERE id = ?", int(self.wait().timestamp()), note.id
        )
        return note


def conflicts():
    return list(Conflict.objects.order_by("id").values_list("field", "ours", "theirs"))


def sides():
    return list(Item.objects.order_by("id").values_list("front", "back", "tags"))
