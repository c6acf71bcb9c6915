"""What writing or changing a note would do to its cards. Nothing is written here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from apps.content.drafts import ItemDraft
from apps.content.faces import Face, Faces
from apps.content.models import Deck, Direction, Item
from apps.memory.models import Card
from apps.memory.sides import sides_of

from .media import MediaFile, file_finder
from .rendering.errors import RenderError
from .rendering.formatting import FindMedia, as_html
from .rendering.notes import Rendered, Renderer
from .rendering.variants import ordinal_of
from .sources import Source, draw
from .stock import BASIC


@dataclass(frozen=True)
class Edit:
    item: Item
    source: Source
    draft: ItemDraft
    files: Mapping[str, MediaFile]
    variants: list[str]
    """The cards that the item will have."""
    is_plain: bool
    """The item says it all, and needs no note."""
    lost: Faces = field(default_factory=dict)
    """The cards that it removes, as they were."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The card that carries its history over when the first gap is made, or the last removed."""
    broken: dict[str, str] = field(default_factory=dict)
    """By variant, why a card that could be asked no longer can."""


def plan_addition(*, item: Item, deck: Deck, source: Source) -> Edit:
    """`item` is unsaved, and has the tags. Raises `RenderError`."""
    decks = dict.fromkeys(sorted(source.gap_ordinals) or [0], deck.name)
    find = file_finder(deck.owner_id, None)
    drawn = draw(source, tags=item.tags, decks=decks, find=find, origin="")
    if drawn.missing:
        raise RenderError("A picture or sound is no longer there. Take it out, or add it again.")
    if drawn.problems:
        raise RenderError(next(iter(drawn.problems.values())))
    ways = [direction.value for direction in deck.directions]
    variants = list(drawn.draft.faces) if source.note_type.is_cloze else ways
    return Edit(item, source, drawn.draft, drawn.files, variants, _is_plain(source, drawn))


def plan_edit(*, item: Item, old: Source, source: Source, find: FindMedia | None = None) -> Edit:
    """`old` is the item's source so far. The item has its new tags. Raises `RenderError`."""
    renderer = Renderer(source.note_type)
    cards = {card.variant: card for card in item.cards.order_by("id")}
    decks = list(item.decks.order_by("id"))
    name = decks[0].name if decks else ""
    find = find or file_finder(item.owner_id, item)
    render = partial(draw, tags=item.tags, find=find, origin=item.origin)
    changes_kind = old.note_type.is_cloze != source.note_type.is_cloze

    ordinals = (ordinal_of(variant) or 0 for variant in cards)
    held = set(filter(Renderer(old.note_type).has_template, ordinals)) or {0}
    wanted = sorted(source.gap_ordinals or ({0} if changes_kind else held))
    before = render(old, decks=dict.fromkeys(held, name))
    after = render(source, decks=dict.fromkeys(wanted, name))
    if _can_be_asked(before) and not _can_be_asked(after):
        problem = next(iter(after.problems.values()))
        raise RenderError(f"That would leave no card to ask. {problem}")

    variants = list(map(renderer.variant, wanted))
    if source.note_type == BASIC:
        asked = {*cards, *(way for deck in decks if changes_kind for way in deck.directions)}
        variants = [way for way in Direction.values if way in asked] or variants
    leaving, renamed = [variant for variant in cards if variant not in variants], {}
    if not changes_kind:
        removed = old.gap_ordinals if source.gap_ordinals else set()
        leaving = [variant for variant in leaving if ordinal_of(variant) in removed]
    elif leaving and not Card.with_bin.filter(item=item, variant=variants[0]).exists():
        renamed[leaving.pop(0)] = variants[0]

    # A card that was kept or restored without its gap goes on showing what it did.
    staying = [each for each in cards if each not in (*variants, *leaving, *renamed)]
    kept = {variant: item.faces[variant] for variant in staying if variant in item.faces}
    return Edit(
        item,
        source,
        replace(after.draft, faces=after.draft.faces | kept),
        after.files,
        variants + staying,
        _is_plain(source, after),
        lost={variant: _face_of(cards[variant]) for variant in leaving},
        renamed=renamed,
        broken={
            renderer.variant(ordinal): problem
            for ordinal, problem in after.problems.items()
            if ordinal not in before.problems
        },
    )


def _is_plain(source: Source, drawn: Rendered) -> bool:
    return source.note_type == BASIC and not drawn.draft.faces


def _can_be_asked(rendered: Rendered) -> bool:
    return len(rendered.problems) < max(len(rendered.draft.faces), 1)


def _face_of(card: Card) -> Face:
    sides = sides_of(card)
    return card.item.faces.get(card.variant) or Face(
        prompt=sides.prompt.text,
        answer=sides.answer.text,
        prompt_html=sides.prompt.html or as_html(sides.prompt.text),
        answer_html=sides.answer.html or as_html(sides.answer.text),
    )
