from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from apps.accounts.http import LearnerRequest
from apps.accounts.locking import locks_itself
from apps.content.drafts import ItemDraft
from apps.lessons.creation.values import TidbitDraft
from apps.lessons.models import Form

from ..access import owned_copy
from ..copies.decks import DeckUpdate
from ..copies.jobs import job_on, say_updated
from ..copies.lessons import LessonUpdate
from ..copies.operations import (
    OriginalChangedError,
    Update,
    plan_update,
    start_update,
    take_update,
    version_of,
)
from ..models import Copy
from ..privacy import name_inside
from ..queries import gets_updates

Draft = ItemDraft | TidbitDraft

ITEMS_SHOWN = 50
CHANGED_AGAIN = "The original has just changed again. Look it over once more."


@dataclass(frozen=True)
class Example:
    front: str
    back: str
    notes: str = ""
    tags: tuple[str, ...] = ()
    was: "Example | None" = None
    """Its wording before, if that changes."""
    builds_on: list[str] | None = None
    """What it will build on, if that changes."""


@dataclass(frozen=True)
class Group:
    heading: str
    outcome: str
    count: int
    examples: list[Example]


@locks_itself
def updates(request: LearnerRequest, deck_id: UUID) -> HttpResponse:
    copy = owned_copy(request, deck_id)
    if copy.original is None or not gets_updates(copy):
        return render(request, "classes/no_updates.html", {"deck": copy.deck})
    if job := job_on(copy.deck):
        return redirect(job)
    update = plan_update(copy.original, copy)
    version = version_of(update)
    if request.POST.get("version") == version:
        try:
            return _take(request, copy, update)
        except OriginalChangedError:
            messages.warning(request, CHANGED_AGAIN)
            return redirect("classes:updates", copy.deck.uuid)
    if request.method == "POST":
        messages.warning(request, CHANGED_AGAIN)
    context = {"deck": copy.deck, "update": update, "groups": _groups(update), "version": version}
    return render(request, "classes/updates.html", context)


def _take(request: LearnerRequest, copy: Copy, update: Update) -> HttpResponse:
    keep_removed, now = "keep_removed" in request.POST, timezone.now()
    if job := start_update(copy=copy, update=update, keep_removed=keep_removed, now=now):
        return redirect(job)
    say_updated(request, take_update(copy=copy, update=update, keep_removed=keep_removed, now=now))
    return redirect("library:deck", copy.deck.uuid)


def _groups(update: Update) -> list[Group]:
    changes = update.changes
    stranded, gaps, of_tree = [], [], []
    if isinstance(update, LessonUpdate):
        stranded = update.stranded
        concepts = {tidbit.origin: tidbit.concept for tidbit in update.result.tidbits}
        is_poem = update.result.form == Form.POEM
        changed = [_changed_tidbit(*each, None if is_poem else concepts) for each in update.changed]
    else:
        changed = [_changed(update.mine[key], new) for key, new in update.changes.changed.items()]
        faces = (face for lost in update.lost_faces.values() for face in lost.values())
        gaps = [ItemDraft(face["prompt"], face["answer"]) for face in faces]
        of_tree = _groups_of_tree(update)
    groups = [
        _group("Added", "These join your copy.", changes.added.values()),
        Group(
            "Changed",
            "These will read as below, and keep your progress.",
            len(changed),
            changed[:ITEMS_SHOWN],
        ),
        _group("Removed", "These go to the bin, with your progress.", changes.removed.values()),
        _group("Removed gaps", "These cards go to the bin, with your progress.", gaps),
        _group(
            "Kept as you edited them",
            "The original changed or removed these, but your edits stay.",
            changes.kept.values(),
        ),
        _group(
            "Without a passage",
            "You added or edited these, but the new text has no place for them, so they go to the "
            "bin with your progress.",
            stranded,
        ),
        *of_tree,
    ]
    return [group for group in groups if group.count]


def _groups_of_tree(update: DeckUpdate) -> list[Group]:
    subdecks, top = update.subdecks, update.original

    def theirs(key: str) -> str:
        return name_inside(subdecks.theirs[key], top) or top.short_name

    added = sorted(map(theirs, subdecks.added))
    moved = [
        ItemDraft(draft.front, ", ".join(map(theirs, update.theirs[key].positions)))
        for key, draft in update.moved.items()
    ]
    renamed = [ItemDraft(subdecks.mine[key].name, theirs(key)) for key in subdecks.moved]
    removed = [ItemDraft(subdecks.mine[key].name, "") for key in subdecks.removed]
    return [
        _group("Moved", "These go to the decks named, and keep your progress.", moved),
        _group("New decks", "These join your copy.", [ItemDraft(name, "") for name in added]),
        _group("Renamed or moved decks", "These follow the original.", renamed),
        _group("Removed decks", "These go to the bin, if nothing is left in them.", removed),
    ]


def _group(heading: str, outcome: str, drafts: Collection[Draft]) -> Group:
    examples = [_shown(each) for each in islice(drafts, ITEMS_SHOWN)]
    return Group(heading, outcome, len(drafts), examples)


def _changed(old: Draft, new: Draft) -> Example:
    was, now = _shown(old), _shown(new)
    return now if (was.front, was.back) == (now.front, now.back) else replace(now, was=was)


def _changed_tidbit(old: TidbitDraft, new: TidbitDraft, concepts: dict[str, str] | None) -> Example:
    if concepts is None or set(old.depends_on) == set(new.depends_on):
        return _changed(old, new)
    return replace(_changed(old, new), builds_on=[concepts[each] for each in new.depends_on])


def _shown(draft: Draft) -> Example:
    if isinstance(draft, ItemDraft):
        return Example(draft.front, draft.back, draft.notes, draft.tags)
    return Example(draft.concept, draft.definition, draft.notes, draft.tags)
