"""The three-way merge of a note, field by field and tag by tag. It knows nothing of Django.

Anki says nothing of which exports it took: one may never have been imported, or Anki may have
passed over a note that it had edited meanwhile. So the version that Anki's note grew from is worked
out from its text and its time. Where that leaves a doubt that matters, the learner is asked.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .versions import NoteText, Version, digest, received, tag_keys

TAGS = ""
"""In place of a field's name."""
BETWEEN_BOTH = "<br>"
CLOCK_SLACK_SECONDS = 600


class Clash(NamedTuple):
    field: str
    ours: str
    theirs: str


@dataclass(frozen=True)
class Ancestry:
    certain: Version | None
    """The latest version that Anki is known to have had."""
    possible: Sequence[Version] = ()
    """Later ones, which were exported before Anki's last edit."""
    seems_undone: bool = False
    """Anki edited the note after an export, and yet it says just what it did before."""


def ancestry_of(theirs: Version, versions: Sequence[Version]) -> Ancestry:
    if not versions:
        return Ancestry(None)
    for version in reversed(versions):
        if version.modified == theirs.modified and version.says_the_same(theirs):
            return Ancestry(version)
    first = versions[0]
    if first.fields is None and first.modified == theirs.modified:
        return Ancestry(theirs)
    if not received(versions) and theirs.modified < first.sent_at - CLOCK_SLACK_SECONDS:
        return Ancestry(None)  # It went to Anki before exports were recorded.
    possible = [first, *(each for each in versions[1:] if each.sent_at <= theirs.modified)]
    taken = max(
        (
            place
            for place, (before, sent) in enumerate(pairwise(possible), 1)
            if _shows(theirs, sent, before, first)
        ),
        default=0,
    )
    certain = possible[taken]
    # Within the second of an export, an edit may as well have come first.
    later = [each for each in possible[taken + 1 :] if each.sent_at < theirs.modified]
    if certain.fields is None:
        return Ancestry(None, later)
    return Ancestry(certain, later, bool(later) and certain.says_the_same(theirs))


def _shows(theirs: Version, sent: Version, before: Version, first: Version) -> bool:
    """Whether Anki has text that this export brought. The same tag may be a coincidence."""
    return sent.says_the_same(theirs) or (
        before.fields is not None
        and any(
            text == theirs.field(name) and text not in (before.field(name), first.field(name))
            for name, text in (sent.fields or {}).items()
        )
    )


def merge(ours: NoteText, theirs: NoteText, ancestry: Ancestry) -> tuple[NoteText, list[Clash]]:
    """Both have the same fields."""
    fields, clashes = {}, []
    for name, text in theirs.fields.items():
        fields[name], is_clash = _merged_field(name, ours.fields[name], text, ancestry)
        if is_clash:
            clashes.append(Clash(name, ours.fields[name], text))
    tags = merged_tags(ours.tags, theirs.tags, ancestry.certain.tags if ancestry.certain else ())
    if ancestry.possible:
        if_taken = merged_tags(ours.tags, theirs.tags, ancestry.possible[-1].tags)
        if tag_keys(if_taken) != tag_keys(tags):
            clashes.append(Clash(TAGS, " ".join(tags), " ".join(if_taken)))
            tags = if_taken if ancestry.seems_undone else tags
    return NoteText(fields, tags), clashes


def _merged_field(name: str, ours: str, theirs: str, ancestry: Ancestry) -> tuple[str, bool]:
    """The field's text, and whether to ask about it."""
    own, other, base = digest(ours), digest(theirs), ancestry.certain
    if own == other:
        return ours, False
    was_sent = any(own == version.field(name) for version in ancestry.possible)
    if base is None and not (ours and theirs):
        return ours or theirs, False
    if base and other == base.field(name):
        return ours, was_sent and ancestry.seems_undone
    if base and own == base.field(name):
        return theirs, False
    if was_sent:  # Most likely Anki took ours, and the learner went on from it.
        return theirs, not (ours and ours in theirs)
    return both(ours, theirs), True


def both(ours: str, theirs: str) -> str:
    return BETWEEN_BOTH.join(filter(None, (ours, theirs)))


def merged_tags(ours: Sequence[str], theirs: Sequence[str], base: Sequence[str]) -> tuple[str, ...]:
    """Ours, with what they have added to the base and without what they have taken from it."""
    removed, known = tag_keys(base) - tag_keys(theirs), tag_keys([*base, *ours])
    kept = (tag for tag in ours if removed.isdisjoint(tag_keys([tag])))
    return *kept, *(tag for tag in theirs if known.isdisjoint(tag_keys([tag])))
