"""Changes to tags. As in a search, `Exam` and `exam` are one tag."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django.db.models import QuerySet

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.batches import batches
from apps.content.limits import MAX_TAG_LENGTH, MAX_TAGS
from apps.content.wording import counted
from apps.jobs.models import Job

from ..tags import renamed, with_tag_renamed
from .base import Change, Counts
from .running import Done, perform


class TagChange(Change):
    did: ClassVar[str]
    """What it says when it is done, with `{}` for the items."""
    left: ClassVar[str] = f"that would have over {MAX_TAGS} tags"

    @abstractmethod
    def changed(self, tags: list[str]) -> list[str]: ...

    def apply(self, learner: Learner, ids: list[int], counts: Counts, now: datetime) -> None:
        for item in learner.items.filter(id__in=ids):
            before = item.tag_list
            if (tags := self.changed(before)) == before:
                continue
            is_too_long = any(len(tag) > MAX_TAG_LENGTH for tag in set(tags) - set(before))
            if is_too_long or len(tags) > max(MAX_TAGS, len(before)):
                counts["left"] += 1
            else:
                item.tags = " ".join(tags)
                item.save(update_fields=["tags", "search_text"])
                counts["changed"] += 1

    def describe(self, counts: Counts) -> str:
        text = self.did.format(counted(counts["changed"], "card"))
        if counts["left"]:
            text += f" Left {counted(counts['left'], 'card')} {self.left}."
        return text


@dataclass(frozen=True)
class AddTags(TagChange):
    title, did = "Tagging", "Tagged {}."

    tags: str

    def changed(self, tags: list[str]) -> list[str]:
        had = {tag.casefold() for tag in tags}
        return tags + _once_each(tag for tag in self.tags.split() if tag.casefold() not in had)


@dataclass(frozen=True)
class RemoveTags(TagChange):
    title, did = "Removing tags from", "Removed tags from {}."

    tags: str

    def changed(self, tags: list[str]) -> list[str]:
        unwanted = self.tags.casefold().split()
        return [tag for tag in tags if tag.casefold() not in unwanted]


@dataclass(frozen=True)
class RenameTag(TagChange):
    """With the tags beneath it. A name that is in use merges the two."""

    title, did = "Renaming a tag on", "Renamed the tag on {}."
    left = f"where a tag would have over {MAX_TAG_LENGTH} characters"

    old: str
    new: str

    def batches(self, rows: QuerySet[Any]) -> Iterable[list[int]]:
        tagged = rows.exclude(tags="").order_by("id").values_list("id", "tags")
        old = self.old.casefold()
        likely = ((pk, tags.split()) for pk, tags in tagged.iterator() if old in tags.casefold())
        return batches((pk for pk, tags in likely if self.changed(tags) != tags), self.batch_size)

    def changed(self, tags: list[str]) -> list[str]:
        after = [renamed(tag, self.old, self.new) for tag in tags]
        return tags if after == tags else _once_each(after)


def rename_tag(
    *, learner: Learner, old: str, new: str, now: datetime, next_page: str
) -> Done | Job:
    """Saved searches follow, or an exam on one would be left with no cards."""
    with learner_lock(learner.pk):
        for search in learner.saved_searches.all():
            query = with_tag_renamed(search.query, old, new)
            if query != search.query:
                learner.saved_searches.filter(pk=search.pk).update(query=query)
    change, rows = RenameTag(old, new), learner.items.all()
    return perform(learner=learner, change=change, rows=rows, now=now, next_page=next_page)


def _once_each(tags: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(tag.casefold(), tag)
    return list(spellings.values())
