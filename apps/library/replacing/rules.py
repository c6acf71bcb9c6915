"""What a find and replace would do. Nothing is written here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.db.models import F, Q, QuerySet

from apps.content.models import Item
from apps.content.search import fold
from apps.notes.models import StoredNoteType
from apps.notes.note_types import FIELD_SEPARATOR, NoteType
from apps.notes.sources import Source
from apps.notes.stock import BASIC

from .fields import ANSWER_LISTS, BREAKS, PLAIN_FIELDS, TOO_LONG, Field, Unfit, texts_of
from .markup import Finder


@dataclass(frozen=True)
class Rule:
    find: str
    replacement: str
    field: str
    """The name of one, or nothing for all."""
    match_case: bool

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.find, self.match_case)

    def found_in(self, item: Any, source: Source | None) -> Iterator[tuple[Field, str, str]]:
        """Each field that it would change, as it is written and as it reads."""
        for field, written in texts_of(item, source):
            if written and field.is_called(self.field):
                text = written
                if field.is_html:
                    text = self.finder.text_of(written, has_gaps=field.has_gaps)
                if any(each[0] != self.replacement for each in self.finder.pattern.finditer(text)):
                    yield field, written, text

    def changes_to(self, item: Item, source: Source | None) -> dict[str, tuple[str, str]]:
        """By key, the fields before and after. Raises `Unfit`."""
        return {
            field.key: (written, self._replaced(field, written, text))
            for field, written, text in self.found_in(item, source)
        }

    def _replaced(self, field: Field, written: str, text: str) -> str:
        finder, has_gaps = self.finder, field.has_gaps
        growth = len(finder.pattern.findall(text)) * (len(self.replacement) - len(self.find))
        if growth > 0 and len(written) + growth > field.max_length:
            raise Unfit(TOO_LONG)
        if not field.is_html:
            after = finder.pattern.sub(lambda _: self.replacement, written)
            if field.key in ANSWER_LISTS:
                return "\n".join(filter(None, map(str.strip, after.split("\n"))))
            return after.strip()
        after = finder.replace_in(written, self.replacement, has_gaps=has_gaps)
        if finder.markup_of(written, has_gaps=has_gaps) != finder.markup_of(
            after, has_gaps=has_gaps
        ):
            raise Unfit(BREAKS)
        return after

    def ids_among(self, items: QuerySet[Item]) -> list[int]:
        """Those that it would change, read as bare rows, since they may be a whole library."""
        word = max(self.find.split(), key=len, default="")
        likely = Q(search_text__contains=fold(word)) | Q(note__search_text__contains=fold(word))
        likely |= Q(note__fields__icontains=word) | ~Q(choices=[])  # These are in no search text.
        rows = (
            items.filter(likely)
            .annotate(is_plain=Q(faces={}), type_id=F("note__note_type"), html=F("note__fields"))
            .order_by("id")
            .values_list(
                "id", "is_plain", "type_id", "html", *(f.key for f in PLAIN_FIELDS), named=True
            )
        )

        @cache
        def type_of(pk: int) -> NoteType:
            return StoredNoteType.objects.get(pk=pk).note_type

        def source_of(row: Any) -> Source | None:
            if row.type_id is None or (row.is_plain and type_of(row.type_id) == BASIC):
                return None
            note_type = type_of(row.type_id)
            return Source(
                note_type, (*row.html.split(FIELD_SEPARATOR), *[""] * len(note_type.fields))
            )

        return [row.id for row in rows.iterator() if any(self.found_in(row, source_of(row)))]
