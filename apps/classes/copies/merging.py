"""A three-way merge: the original now, the learner's copy, and marks of what was last taken."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Generic, TypeVar
from uuid import UUID

from apps.content.drafts import ItemDraft
from apps.lessons.creation.values import LessonContent, TidbitDraft

D = TypeVar("D", ItemDraft, TidbitDraft, LessonContent)

# Fields that make sense only together are one part.
PARTS: dict[type, tuple[tuple[str, ...], ...]] = {
    ItemDraft: (
        ("front", "back", "reading", "faces"),
        ("accepted", "accepted_fronts", "choices", "rubric"),
        ("notes",),
        ("tags",),
    ),
    TidbitDraft: (
        ("concept", "definition"),
        ("notes",),
        ("tags",),
        ("difficulty",),
        ("choices", "rubric"),
        ("depends_on",),
    ),
    LessonContent: (("text", "form"), ("title", "author"), ("language",)),
}
# A tidbit's marks are cut short, so that all six fit their column.
TIDBIT_MARK_LENGTH = 9


@dataclass
class Changes(Generic[D]):
    """By the UUID of the original's item."""

    marks: dict[UUID, str]
    """Of every item that the original has now."""
    added: dict[UUID, D] = field(default_factory=dict)
    changed: dict[UUID, D] = field(default_factory=dict)
    removed: dict[UUID, D] = field(default_factory=dict)
    kept: dict[UUID, D] = field(default_factory=dict)
    """Changed or removed in the original, but the learner's edit stands."""


def marks_of(draft: D) -> str:
    length = TIDBIT_MARK_LENGTH if isinstance(draft, TidbitDraft) else None
    parts = (repr([_value(draft, name) for name in part]) for part in PARTS[type(draft)])
    return " ".join(blake2b(part.encode(), digest_size=6).hexdigest()[:length] for part in parts)


def base_of(
    taken: str, mine: TidbitDraft, theirs: TidbitDraft | None, *, held: Collection[str]
) -> str:
    """The marks to merge a tidbit against. `held` is the origins of the learner's tidbits.

    A link also goes when its other end is deleted, which is no edit. Marks taken before links had
    one cannot tell who changed them, so those of a tidbit that was edited by hand stay.
    """
    marks = [mark[:TIDBIT_MARK_LENGTH] for mark in taken.split()]
    lacked = tuple(each for each in (theirs or mine).depends_on if each not in held)
    my_links, their_links, my_whole_links = (
        marks_of(each).split()[-1]
        for each in (mine, theirs or mine, replace(mine, depends_on=mine.depends_on + lacked))
    )
    if len(marks) < len(PARTS[TidbitDraft]):
        marks.append(their_links if mine.by_hand else my_links)
    elif theirs is None or marks[-1] != their_links:
        is_untouched = not mine.by_hand or marks[-1] == my_whole_links
        marks[-1] = my_links if is_untouched else marks[-1]
    return " ".join(marks)


def merged(theirs: D, mine: D, taken: str) -> tuple[D, bool]:
    """Mine with their version of each part that I left alone, and whether an edit overruled one."""
    marks = (marks_of(theirs).split(), marks_of(mine).split(), taken.split())
    overruled = False
    for part, their_mark, my_mark, old_mark in zip(PARTS[type(mine)], *marks, strict=True):
        if my_mark == old_mark:
            mine = replace(mine, **{name: getattr(theirs, name) for name in part})
        elif their_mark not in (my_mark, old_mark):
            overruled = True
    return mine, overruled


def compare(
    theirs: Mapping[UUID, D], mine: Mapping[UUID, D], taken: Mapping[UUID, str]
) -> Changes[D]:
    """An item that was taken but is not among `mine` was deleted, and stays so."""
    changes: Changes[D] = Changes({key: marks_of(draft) for key, draft in theirs.items()})
    changes.added = {key: draft for key, draft in theirs.items() if key not in taken}
    for key, draft in mine.items():
        if key not in theirs:
            is_edited = marks_of(draft) != taken[key]
            (changes.kept if is_edited else changes.removed)[key] = draft
        elif changes.marks[key] != taken[key]:
            result, overruled = merged(theirs[key], draft, taken[key])
            if result != draft:
                changes.changed[key] = result
            if overruled:
                changes.kept[key] = result
    return changes


def _value(draft: D, name: str) -> object:
    """The order of a tidbit's links is not an edit."""
    value = getattr(draft, name)
    return sorted(value) if name == "depends_on" else value
