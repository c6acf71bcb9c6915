"""A learner's whole tree of decks, read in one query and light enough for hundreds of them."""

from dataclasses import dataclass, field
from itertools import starmap
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from .deck_names import last_part, parent_name, sort_key
from .models import Deck

_ROWS = Deck.objects.exclude(kind__in=Deck.WITH_OWN_SESSIONS).values_list(
    *("pk", Cast("uuid", TextField()), "name", "kind", "asks"),
    *("paused", "archived", "new_per_day", "reviews_per_day", "folded"),
)


@dataclass(eq=False, slots=True)
class Node:
    pk: int
    uuid_text: str
    """Making a `UUID` of it would take a third of the time, and most are never shown."""
    name: str
    kind: str
    asks: str
    paused: bool
    archived: bool
    new_per_day: int | None
    reviews_per_day: int | None
    folded: bool | None
    path: tuple["Node", ...] = field(default=(), repr=False)
    """From the top down to itself."""
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def uuid(self) -> UUID:
        return UUID(self.uuid_text)

    @property
    def parent(self) -> "Node | None":
        return self.path[-2] if len(self.path) > 1 else None

    @property
    def short_name(self) -> str:
        return last_part(self.name) if self.parent else self.name

    def studied_by(self) -> list["Node"]:
        """Itself, and the decks above it whose study draws on it, as in `tree.studied_with`."""
        return [
            each
            for each in self.path
            if each.paused >= self.paused and each.archived >= self.archived
        ]


def outline_of(owner_id: int) -> dict[int, Node]:
    """By id, as a table of contents would list them. Lessons are left out."""
    nodes = list(starmap(Node, _ROWS.filter(owner=owner_id)))
    in_tree = Deck.Kind.WORDS.value
    by_name = {node.name: node for node in nodes if node.kind == in_tree}
    top: list[Node] = []
    for node in nodes:
        parent = by_name.get(parent_name(node.name)) if node.kind == in_tree else None
        (parent.children if parent else top).append(node)

    outline: dict[int, Node] = {}

    def add(siblings: list[Node], path: tuple[Node, ...]) -> None:
        siblings.sort(key=lambda node: (sort_key(node.name), node.pk))
        for node in siblings:
            node.path, outline[node.pk] = (*path, node), node
            if node.children:
                add(node.children, node.path)

    add(top, ())
    return outline
