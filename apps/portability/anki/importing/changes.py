"""What a package changes of what the learner has, for the preview and the report."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from apps.content.wording import counted, shortened
from apps.notes.searching import without_markup

from ..syncing.own_type import WAYS
from ..syncing.versions import tag_keys
from .comparing import Comparison

MAX_EXAMPLES = 8
EXAMPLE_LENGTH = 80


@dataclass(frozen=True)
class Example:
    item: str
    field: str
    before: str
    after: str


@dataclass
class Changes:
    new: int = 0
    edited: int = 0
    redrawn: int = 0
    conflicts: int = 0
    cards: int = 0
    reviews: int = 0
    states: int = 0
    deleted: int = 0
    outdated: int = 0
    unread: int = 0
    """Notes that differ from the last trade, past those that a preview looks into."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)

    def add_edit(self, title: str, comparison: Comparison) -> None:
        self.edited += 1
        ours, merged = comparison.ours.text, comparison.merged
        if merged is None or len(self.examples) >= MAX_EXAMPLES:
            return
        texts = [
            (name, _in_brief(ours.fields.get(name, "")), _in_brief(text))
            for name, text in merged.fields.items()
            if name not in WAYS
        ]
        if tag_keys(ours.tags) != tag_keys(merged.tags):
            before, after = (shortened(" ".join(each.tags), 200) for each in (ours, merged))
            texts.append(("Tags", before, after))
        found = (Example(shortened(title, 40), *each) for each in texts if each[1] != each[2])
        self.examples = [*self.examples, *found][:MAX_EXAMPLES]

    def lines(self) -> Iterator[str]:
        """They read as well before the import as after it."""
        counts = {
            "with edits from Anki": (self.edited, "note"),
            "changed both here and in Anki, for you to choose between": (self.conflicts, "note"),
            "drawn again, for a changed note type or file": (self.redrawn, "note"),
            "added to notes that you have": (self.cards, "card"),
            "added to cards that you have": (self.reviews, "review"),
            "suspended, resumed, buried, flagged or rescheduled in Anki": (self.states, "card"),
            "left out, because deleted here": (self.deleted, "note"),
            "left as you have it, because this package has nothing newer": (self.outdated, "note"),
            "with further changes, too many to look into here": (self.unread, "note"),
        }
        for words, (count, noun) in counts.items():
            if count:
                words = words if count == 1 else words.replace("have it", "have them")
                yield f"{counted(count, noun)} {words}."
        for old, new in self.renamed:
            yield f"“{old}” renamed “{new}”, as in Anki."


def _in_brief(html: str) -> str:
    return shortened(without_markup(html[:2000]), EXAMPLE_LENGTH)
