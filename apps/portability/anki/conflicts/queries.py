from dataclasses import dataclass

from django.db.models import QuerySet

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.notes.media import attached_files
from apps.notes.searching import without_markup

from ..models import Conflict
from ..syncing.merging import TAGS, both
from ..syncing.notes import NoteReader, OurNote


def open_conflicts(learner: Learner) -> QuerySet[Conflict]:
    """One whose item is in the bin waits there with it."""
    return Conflict.objects.filter(item__owner=learner, item__bin_entry=None).order_by("id")


def note_now(item: Item, reader: NoteReader) -> OurNote:
    variants = list(item.cards.values_list("variant", flat=True))
    return reader.note_of(item, variants, attached_files([item.pk]).get(item.pk, {}))


def can_choose(conflict: Conflict, note: OurNote) -> bool:
    """Not for a lesson's wording, nor for a field that the item no longer has."""
    is_word = conflict.item.kind == Item.Kind.WORD
    return conflict.field == TAGS or (is_word and conflict.field in note.text.fields)


@dataclass(frozen=True)
class Question:
    """A conflict as it is shown."""

    conflict: Conflict
    ours: str
    theirs: str
    standing: str
    """Which the item has now: "ours", "theirs", "both" or, once it has been edited again, none."""
    current: str
    can_choose: bool

    @classmethod
    def of(cls, conflict: Conflict, reader: NoteReader) -> "Question":
        note, texts = note_now(conflict.item, reader), (conflict.ours, conflict.theirs)
        is_tags = conflict.field == TAGS
        now = conflict.item.tags if is_tags else note.text.fields.get(conflict.field, "")
        standing = {both(*texts): "both", texts[0]: "ours", texts[1]: "theirs"}.get(now, "")
        ours, theirs, current = (without_markup(text).strip() for text in (*texts, now))
        if is_tags or ours.split() == theirs.split():  # Then only their markup tells them apart.
            ours, theirs, current = *texts, now
        return cls(conflict, ours, theirs, standing, current, can_choose(conflict, note))
