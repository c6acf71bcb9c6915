"""Bringing a lesson into a copy. The first copying is an update of a lesson with no tidbits."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from apps.accounts.models import Learner
from apps.content.models import BinEntry, Deck, Item
from apps.lessons.creation.editing import with_origins, with_tidbits, without
from apps.lessons.creation.revising.relocating import Relocation, as_line
from apps.lessons.creation.stored import binned_entries, binned_of, content_of, origin_of
from apps.lessons.creation.values import LessonContent, Provenance, TidbitDraft
from apps.lessons.creation.writing import change_origins, update_lesson, write_lesson
from apps.lessons.models import Form

from ..models import Copy
from ..privacy import shared_source
from .ledger import Ledger, ledger_of, record
from .merging import base_of, compare, marks_of, merged

TUNING = ("goal", "minutes", "hints", "difficulty", "modality", "mix", "options")


class LessonUpdate:
    """Reads both lessons when it is made, so that the transaction need only write."""

    def __init__(self, original: Deck, copy: Copy | None = None) -> None:
        self.original = original
        self.ledger = ledger_of(copy) if copy else Ledger()
        self.theirs = _without_runs(content_of(original.lesson))
        self.mine = content_of(copy.deck.lesson) if copy else replace(self.theirs, tidbits=())
        self.binned = binned_of(copy.deck.lesson) if copy else []
        self.marks = marks_of(self.theirs)
        taken = copy.marks if copy else self.marks

        # Their tidbits cite their text, so a new text of theirs replaces even an edited one.
        self.heading, _ = merged(self.theirs, self.mine, taken)
        if self.marks.split()[0] != taken.split()[0]:
            self.heading = replace(self.heading, text=self.theirs.text, form=self.theirs.form)
        if self.heading.text == self.theirs.text:
            self.heading = replace(self.heading, headings=self.theirs.headings)
        else:
            self.heading = replace(self.heading, headings=self.mine.headings)
        self.has_new_text = self.heading.text != self.mine.text
        self.has_new_heading = marks_of(self.heading) != marks_of(self.mine)
        self.replaces_edits = self.has_new_text and marks_of(self.mine).split()[0] not in taken

        self._identify(copy)
        self._place()
        self._compare()

    def start(self, *, owner: Learner, name: str, now: datetime) -> Deck:
        lesson = self.original.lesson
        source = lesson.revision.source if lesson.revision else None
        return write_lesson(
            owner=owner,
            name=name,
            content=self.mine,
            now=now,
            provenance=shared_source(source) if source else Provenance(),
            **{each: getattr(lesson, each) for each in TUNING},
        ).deck

    def write(self, *, copy: Copy, keep_removed: bool, now: datetime) -> BinEntry | None:
        lesson, removed = copy.deck.lesson, _by_origin(self.changes.removed.values())
        change_origins(lesson=lesson, origins=self.renamed)
        content = self.result if keep_removed else without(self.result, removed)
        removal = update_lesson(lesson=lesson, content=content, now=now)

        item_ids = {origin_of(item): item.pk for item in copy.deck.items.only("origin")}
        added = {key: item_ids[origin] for origin, key in self.keys.items() if origin in item_ids}
        added = {key: pk for key, pk in added.items() if self.ledger.item_ids.get(key) != pk}
        # What is in the bin has taken nothing, and can catch up if it is restored.
        in_bin = set(binned_entries(lesson).values_list("item", flat=True))
        marks = {
            key: self.ledger.marks[key] if self.ledger.item_ids.get(key) in in_bin else new
            for key, new in self.changes.marks.items()
        }
        record(copy=copy, before=self.ledger, marks=marks, added=added)
        Copy.objects.filter(pk=copy.pk).update(marks=self.marks)
        return removal

    def _identify(self, copy: Copy | None) -> None:
        """Works out which of the learner's tidbits each item of the original is."""
        keys = {origin_of(item): item.uuid for item in self.original.items.only("uuid", "origin")}
        self.keys = {t.origin: keys[t.origin] for t in self.theirs.tidbits if t.origin in keys}
        items = copy.deck.items.only("origin") if copy else ()
        by_id = {item.pk: origin_of(item) for item in items}
        ledger_keys = {by_id[pk]: key for key, pk in self.ledger.item_ids.items() if pk in by_id}
        entries = binned_entries(copy.deck.lesson).select_related("item") if copy else ()
        in_bin = {entry.item_id: origin_of(entry.item) for entry in entries}
        copied = set(self.ledger.item_ids.values())
        # Lines that the learner's own text had displaced come back with the original's.
        deleted = self.ledger.marks.keys() - ledger_keys.values()
        self.unwanted = set() if self.replaces_edits else deleted

        self.renamed = self._same_by_wording(ledger_keys)
        self.mine = with_origins(self.mine, self.renamed)
        self.binned = [with_origins(each, self.renamed) for each in self.binned]
        for pk, origin in in_bin.items():
            if pk in copied and origin in self.renamed and not self.replaces_edits:
                self.unwanted.add(self.keys[self.renamed[origin]])
        self.taken: dict[str, tuple[UUID, str]] = {}
        for old, key in ledger_keys.items():
            origin = self.renamed.get(old, old)
            self.taken[origin] = self.keys.get(origin, key), self.ledger.marks[key]

    def _same_by_wording(self, ledger_keys: dict[str, UUID]) -> dict[str, str]:
        """Their origins for the learner's tidbits whose passage the original has as a new item.

        An old item in the original's bin shows that its owner chose to start that one afresh.
        """
        known = {t.origin for content in (self.mine, *self.binned) for t in content.tidbits}
        new = {
            tidbit.spans: tidbit.origin
            for tidbit in self._wanted().tidbits
            if tidbit.spans and tidbit.origin not in known
        }
        gone = [key for origin, key in ledger_keys.items() if origin not in self.keys]
        set_aside = set(Item.with_bin.filter(uuid__in=gone).values_list("uuid", flat=True))
        renamed = {}
        for content in (self.mine, *self.binned) if new else ():
            move = Relocation(content, self.theirs)
            for origin, tidbit in move.tidbits.items():
                is_own_idea = content.form != Form.POEM and tidbit.by_hand
                if origin in self.keys or (is_own_idea and origin not in ledger_keys):
                    continue
                is_afresh = ledger_keys.get(origin) in set_aside and origin in move.reworded
                if tidbit.spans in new and not is_afresh:
                    renamed[origin] = new.pop(tidbit.spans)
        return renamed

    def _wanted(self) -> LessonContent:
        held = _by_origin(self.mine.tidbits)
        wanted = (
            tidbit
            for tidbit in self.theirs.tidbits
            if tidbit.origin in held
            or (tidbit.origin in self.keys and self.keys[tidbit.origin] not in self.unwanted)
        )
        return replace(self.theirs, tidbits=tuple(wanted))

    def _place(self) -> None:
        """Each side's tidbits in the text that the copy will have. Whoever's it is comes first."""
        theirs = self._wanted()
        if self.heading.text == self.theirs.text:
            self.their_places = _by_origin(theirs.tidbits)
            self.my_places = Relocation(self.mine, theirs).unopposed
            self.places = self.my_places | self.their_places
        else:
            self.their_places = Relocation(theirs, self.mine).unopposed
            self.my_places = _by_origin(self.mine.tidbits)
            self.places = self.their_places | self.my_places

    def _compare(self) -> None:
        originals, held = _by_origin(self.theirs.tidbits), _by_origin(self.mine.tidbits)
        theirs = {key: self._comparable(originals[origin]) for origin, key in self.keys.items()}
        mine, taken = {}, dict.fromkeys(self.unwanted, "")
        for origin, tidbit in held.items():
            if origin in self.taken:
                key, marks = self.taken[origin]
            elif origin in self.keys:
                key, marks = self.keys[origin], marks_of(theirs[self.keys[origin]])
            else:
                continue
            mine[key] = self._comparable(tidbit)
            taken[key] = base_of(marks, mine[key], theirs.get(key), held=held.keys())
        changes = self.changes = compare(theirs, mine, taken)
        changes.added = {k: t for k, t in changes.added.items() if t.origin in self.their_places}

        wording = _by_origin((*changes.added.values(), *self._returning(), *self.mine.tidbits))
        wording |= _by_origin(changes.changed.values())
        order = dict.fromkeys((*self.their_places, *self.places))
        tidbits = (self._placed(wording[each], held, originals) for each in order)
        self.result = with_tidbits(self.heading, tidbits)

        result, removed = _by_origin(self.result.tidbits), _by_origin(changes.removed.values())
        self.stranded = [t for origin, t in held.items() if origin not in result.keys() | removed]
        changes.kept = {
            key: result[each.origin]
            for key, each in changes.kept.items()
            if each.origin in result and self._differ(result[each.origin], theirs.get(key))
        }
        self.changed = [
            (old, result[origin])
            for origin, old in held.items()
            if origin in result and origin not in removed and self._differ(old, result[origin])
        ]

    def _returning(self) -> Iterable[TidbitDraft]:
        """Added tidbits that the learner had edited before they went to the bin."""
        added = _by_origin(self.changes.added.values())
        for content in self.binned:
            if any(each.by_hand and each.origin in added for each in content.tidbits):
                tidbits = Relocation(content, self.heading).tidbits.values()
                yield from (each for each in tidbits if each.by_hand and each.origin in added)

    def _placed(
        self, tidbit: TidbitDraft, held: dict[str, TidbitDraft], originals: dict[str, TidbitDraft]
    ) -> TidbitDraft:
        """Citing its passage, with the wording of whoever's it is as that reads there."""
        origin, place = tidbit.origin, self.places[tidbit.origin]
        for before, after in ((originals, self.their_places), (held, self.my_places)):
            if origin in after and _wording(before[origin]) == _wording(tidbit):
                concept, definition = _wording(after[origin])
                tidbit = replace(tidbit, concept=concept, definition=definition)
                break
        own_links = [o for o in held.get(origin, tidbit).depends_on if o not in originals]
        links = tuple(dict.fromkeys((*tidbit.depends_on, *own_links)))
        tidbit = replace(tidbit, spans=place.spans, stanza=place.stanza, depends_on=links)
        is_line = self.heading.form == Form.POEM and tidbit.spans
        return as_line(tidbit, self.heading.text, place) if is_line else tidbit

    def _comparable(self, tidbit: TidbitDraft) -> TidbitDraft:
        """What a line builds on follows from the poem, and is nobody's edit."""
        return replace(tidbit, depends_on=()) if self.theirs.form == Form.POEM else tidbit

    def _differ(self, one: TidbitDraft, other: TidbitDraft | None) -> bool:
        return other is None or marks_of(self._comparable(one)) != marks_of(self._comparable(other))


def _wording(tidbit: TidbitDraft) -> tuple[str, str]:
    return tidbit.concept, tidbit.definition


def _by_origin(tidbits: Iterable[TidbitDraft]) -> dict[str, TidbitDraft]:
    return {tidbit.origin: tidbit for tidbit in tidbits}


def _without_runs(content: LessonContent) -> LessonContent:
    return replace(content, tidbits=tuple(replace(each, run_id=None) for each in content.tidbits))
