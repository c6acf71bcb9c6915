"""Anki's rule: two notes of one type are duplicates if their first fields have the same text."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from html import escape, unescape

from django.db.models import Max, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat, Left, StrIndex

from apps.accounts.models import Learner
from apps.content.models import Deck, Item
from apps.content.queries import deck_named
from apps.content.tree import with_all_beneath
from apps.library.queries import words_of
from apps.notes.note_types import FIELD_SEPARATOR
from apps.notes.rendering.formatting import plain_text
from apps.notes.sources import source_of

from ..note_types import NamedType, NoteTypes
from .params import Options

TAG = re.compile(r"<[^<>]*>")
SOURCE = re.compile(r"""\ssrc=["']?([^"'>]+)""")
BREAK = re.compile(r"</?(?:br|div|p)\b")


def text_of(html: str) -> str:
    """Without formatting. A picture counts as its name."""

    def in_place_of(tag: re.Match[str]) -> str:
        source = SOURCE.search(tag[0])
        return f" {source[1]} " if source else " " if BREAK.match(tag[0]) else ""

    return unicodedata.normalize("NFC", " ".join(unescape(TAG.sub(in_place_of, html)).split()))


class Duplicates:
    """Of some first fields. One pass over the library serves them all."""

    def __init__(self, learner: Learner, types: NoteTypes, first_fields: Iterable[str]) -> None:
        self._learner, self._types = learner, types
        self._fields = set(first_fields)
        self._found: defaultdict[str, set[int]] = defaultdict(set)
        self._seen_up_to = 0
        self._texts = set(map(text_of, self._fields))
        self._fronts = self._texts | set(map(plain_text, self._fields))
        self.catch_up()

    def catch_up(self) -> None:
        """Reads the items that have been added since it last did."""
        newest = Item.with_bin.aggregate(newest=Max("id", default=0))["newest"]
        if self._fields and newest > self._seen_up_to:
            self._read(words_of(self._learner).filter(id__gt=self._seen_up_to, id__lte=newest))
        self._seen_up_to = newest

    def has(self, first_field: str, named: NamedType, deck: Deck, options: Options) -> bool:
        text, scope = text_of(first_field), options.duplicate_scope_options
        if not self._found[text]:
            return False
        items = Item.objects.filter(id__in=self._found[text]).select_related("note__note_type")
        if options.duplicate_scope == "deck":
            top = deck_named(self._learner, scope.deck_name) if scope.deck_name else deck
            if top is None:
                return False
            items = items.filter(decks__in=with_all_beneath(top) if scope.check_children else [top])
        return any(
            text_of(source.texts[0]) == text
            and (scope.check_all_models or named.is_like(self._types.of(source)))
            for source in map(source_of, items)
        )

    def _read(self, items: QuerySet[Item]) -> None:
        """The database finds what is the same or has markup, and the rest is decided here."""
        for pk, front in items.filter(front__in=self._fronts).values_list("id", "front"):
            self._found[text_of(escape(front))].add(pk)
        ended = Concat("note__fields", Value(FIELD_SEPARATOR), output_field=TextField())
        noted = items.filter(note__isnull=False).annotate(
            first=Left("note__fields", StrIndex(ended, Value(FIELD_SEPARATOR)) - 1)
        )
        may_be = Q(first__in=self._fields | self._texts) | Q(first__contains="<")
        may_be |= Q(first__contains="&") | Q(first__startswith=" ") | Q(first__endswith=" ")
        for pk, first in noted.filter(may_be).values_list("id", "first").iterator():
            if (text := text_of(first)) in self._texts:
                self._found[text].add(pk)
