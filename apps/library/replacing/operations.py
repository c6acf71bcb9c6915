"""Replacing, and undoing it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.models import Item
from apps.content.wording import counted
from apps.jobs.models import Job
from apps.jobs.operations import withdraw_jobs

from ..changes.base import Change, Counts
from ..changes.running import Done, perform
from .fields import Unfit, note_of, plan_writing, texts_of
from .models import ReplacedText, Replacement
from .rules import Rule

REPLACEMENTS_KEPT = 10
ITEMS_PER_BATCH = 40  # Each note is drawn again.


def replace_text(
    *, learner: Learner, rule: Rule, items: QuerySet[Item], now: datetime, next_page: str
) -> Done | Job:
    with learner_lock(learner.pk):
        record = learner.replacements.create(
            find=rule.find, replacement=rule.replacement, made_at=now
        )
        for old in learner.replacements.order_by("-id")[REPLACEMENTS_KEPT:]:
            if not Job.objects.about(old).outstanding().exists():
                old.delete()
    change = Replace(**asdict(rule), record_id=record.pk)
    return perform(
        learner=learner, change=change, rows=items, now=now, next_page=next_page, subject=record
    )


def undo_replacement(*, record: Replacement, now: datetime, next_page: str) -> Done | Job:
    """It also stops the replacement, if that is still under way."""
    with learner_lock(record.owner_id):
        withdraw_jobs(jobs=Job.objects.about(record), now=now)
    return perform(
        learner=record.owner,
        change=UndoReplacement(record.pk),
        rows=Item.with_bin.filter(id__in=record.texts.values("item")),
        now=now,
        next_page=next_page,
        subject=record,
    )


@dataclass(frozen=True)
class Replace(Rule, Change):
    title = "Replacing text in"

    record_id: int

    def batches(self, rows: QuerySet[Any]) -> Iterable[list[int]]:
        return batches(self.ids_among(rows), ITEMS_PER_BATCH)

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        record, rows = learner.replacements.get(pk=self.record_id), []
        for item in _with_notes(learner, ids):
            source = note_of(item)
            try:
                changes = self.changes_to(item, source)
                texts = {key: after for key, (_, after) in changes.items()}
                save = plan_writing(item, source, texts, now)
            except Unfit:
                counts["left"] += 1
                continue
            if changes:
                save()
                counts["changed"] += 1
            rows += [
                ReplacedText(replacement=record, item=item, key=key, before=before, after=after)
                for key, (before, after) in changes.items()
            ]
        ReplacedText.objects.bulk_create(rows)

    def describe(self, counts: Counts) -> str:
        text = f"Replaced it in {counted(counts['changed'], 'card')}."
        if counts["left"]:
            text += f" Left {counted(counts['left'], 'card')} that it would break or overfill."
        return text


@dataclass(frozen=True)
class UndoReplacement(Change):
    """A field goes back only if it is as the replacement left it."""

    title, batch_size = "Undoing a replacement in", ITEMS_PER_BATCH

    record_id: int

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        replaced = defaultdict(list)
        for row in ReplacedText.objects.filter(replacement=self.record_id, item__in=ids):
            replaced[row.item_id].append(row)
        undone: list[ReplacedText] = []
        for item in _with_notes(learner, ids):
            undone += _put_back(item, replaced[item.pk], now)
        left = {row.item_id for pk in ids for row in replaced[pk] if row not in undone}
        counts.update(changed=len({row.item_id for row in undone}), left=len(left))
        ReplacedText.objects.filter(id__in=[row.pk for row in undone]).delete()

    def describe(self, counts: Counts) -> str:
        text = f"Undid the replacement in {counted(counts['changed'], 'card')}."
        if counts["left"]:
            items = counted(counts["left"], "card")
            text += f" Left what has been edited or deleted since, in {items}."
        return text


def _put_back(item: Item, rows: list[ReplacedText], now: datetime) -> list[ReplacedText]:
    source = note_of(item)
    present = {field.key: text for field, text in texts_of(item, source)}
    untouched = [row for row in rows if present.get(row.key) == row.after]
    try:
        save = plan_writing(item, source, {row.key: row.before for row in untouched}, now)
    except Unfit:
        return []
    save()
    return untouched


def _with_notes(learner: Learner, ids: list[int]) -> QuerySet[Item]:
    return learner.items.filter(id__in=ids).select_related("note__note_type").order_by("id")
