"""Makes and reads packages with Anki's own library."""

from anki.collection import Collection, ExportAnkiPackageOptions, ImportAnkiPackageRequest
from anki.import_export_pb2 import ImportAnkiPackageOptions

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c63f8cfc0f01f00050001ff89993d1d0000000049454e44ae426082"
)


class Anki:
    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        self.col = Collection(str(folder / "collection.anki2"))

    def add(self, *fields, type="Basic", deck="Default", tags=()):
        note = self.col.new_note(self.col.models.by_name(type))
        note.fields[: len(fields)] = fields
        note.tags = list(tags)
        self.col.add_note(note, self.col.decks.id(deck))
        return note

    def edit(self, note, *fields):
        note.fields[: len(fields)] = fields
        self.col.update_note(note)

    def studied(self, card, answers, *, due_in, interval=10):
        """`answers` are (milliseconds, button) pairs."""
        rows = [(at, card.id, button) for at, button in answers]
        self.col.db.executemany("INSERT INTO revlog VALUES (?, ?, 0, ?, 1, 1, 2500, 4000, 1)", rows)
        card.type, card.queue, card.ivl, card.factor = 2, 2, interval, 2500
        card.due = self.col.sched.today + due_in
        self.col.update_card(card)

    def export(self, *, legacy=False, media=True, scheduling=True):
        path = self.folder / "export.apkg"
        options = ExportAnkiPackageOptions(
            with_scheduling=scheduling, with_deck_configs=True, with_media=media, legacy=legacy
        )
        self.col.export_anki_package(out_path=str(path), options=options, limit=None)
        return path

    def take(self, path):
        options = ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
        request = ImportAnkiPackageRequest(package_path=str(path), options=options)
        return self.col.import_anki_package(request).log

    def cards(self):
        return [self.col.get_card(each) for each in sorted(self.col.find_cards(""))]

    def due_in(self, card):
        return card.due - self.col.sched.today
