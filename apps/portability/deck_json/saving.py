"""Bringing a deck that has been read into a learner's library."""

from collections import Counter
from datetime import datetime
from typing import cast
from uuid import UUID, uuid4

from django.db.models import Max

from apps.accounts.locking import learner_lock
from apps.accounts.long_transactions import Steps, run_long_transaction
from apps.accounts.models import Learner
from apps.content import tree
from apps.content.batches import batches
from apps.content.bulk import update_ready_rows
from apps.content.deck_names import joined
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck, Direction, Item
from apps.content.operations import ItemRows, find_or_create_items
from apps.content.queries import deck_named, word_decks
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import join_deck
from apps.memory.operations.policies import set_deck_policy
from apps.memory.schedulers import FSRS

from ..duplicates import Duplicates
from ..outcomes import Report
from .ahead import Shown, WrittenAhead
from .progress import MOVED, make_missing_cards, progress_of, take_progress
from .reading import DeckFile
from .schema import Entry, Heading
from .subdecks import split

ENTRIES_PER_STEP = 500
DIRECTIONS = Direction.values


def stored_deck_for(*, owner: Learner, heading: Heading, name: str = "") -> Deck | None:
    """The deck of the chosen name, or else the one that the file describes."""
    same = word_decks(owner).filter(uuid=heading.uuid).first() if heading.uuid else None
    return same if same and not name else deck_named(owner, _name_for(owner, heading, name))


def deck_for(*, owner: Learner, heading: Heading, now: datetime, name: str = "") -> Deck:
    """The same, or else a new one."""
    with learner_lock(owner.pk):
        stored = stored_deck_for(owner=owner, heading=heading, name=name)
        return stored or _new_deck(owner, heading, _name_for(owner, heading, name), now)


def save_entries(*, deck: Deck, file: DeckFile, now: datetime) -> Report:
    """Repeating it adds nothing twice."""
    return run_long_transaction(learner_id=deck.owner_id, steps=tree_steps(deck, file, now))


def tree_steps(
    deck: Deck, file: DeckFile, now: datetime, ahead: WrittenAhead | None = None
) -> Steps[Report]:
    """The file's subdecks go beneath the deck. `ahead` has only the deck's own entries."""
    if not file.subdecks:
        return (yield from _entry_steps(deck, file, now, ahead))
    own, *parts = split(file)
    before = tree.items_in_tree(deck).count()
    reports = [(yield from _as_part(_entry_steps(deck, own, now, ahead), 0))]
    for number, part in enumerate(parts):
        name = joined([deck.name, part.heading.name])
        subdeck = deck_named(deck.owner, name) or _new_deck(deck.owner, part.heading, name, now)
        done = number / len(parts)
        reports.append((yield from _as_part(_entry_steps(subdeck, part, now), done)))
        yield done
    items = tree.items_in_tree(deck).count() - before
    return Report(
        decks=[name for each in reports for name in each.decks],
        items=items,
        cards=sum(each.cards for each in reports),
        duplicates=len(file.entries) - items,
        skipped=file.skipped,
        duplicate_rows=[row for each in reports for row in each.duplicate_rows],
        notices=[f"{each.decks[0]}: {notice}" for each in reports for notice in each.notices],
    )


def _as_part(steps: Steps[Report], done: float) -> Steps[Report]:
    """The same steps, each of which says that this much of the whole is done."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast(Report, end.value)
        yield done


def _entry_steps(
    deck: Deck, file: DeckFile, now: datetime, ahead: WrittenAhead | None = None
) -> Steps[Report]:
    items = cards = done = 0
    notices: Counter[str] = Counter()
    met: set[tuple[int, str]] = set()
    duplicates = Duplicates(deck)
    for entries in batches(file.entries, ENTRIES_PER_STEP):
        item_ids, shown = _item_ids(deck, entries, now, ahead)
        met.update(shown.cards)
        duplicates.extend(item_ids)
        added = join_deck(deck=deck, item_ids=item_ids)
        wanted = {
            (item_id, direction.value): theirs
            # Reversed, so that of two equal entries the first counts, as it does for the text.
            for item_id, entry in reversed(list(zip(item_ids, entries, strict=True)))
            if any((item_id, direction) not in met for direction in DIRECTIONS)
            for direction, theirs in progress_of(entry, deck.owner, now).items()
            if (item_id, direction.value) not in met
        }
        cards += len(shown.cards) + added.cards + make_missing_cards(deck, wanted)
        notices += Counter({MOVED: shown.strangers})
        yield done / len(file.entries)
        for counts in take_progress(deck, wanted, now):
            notices += counts
            yield done / len(file.entries)
        met.update(wanted)
        items, done = items + added.items, done + len(entries)
    return Report(
        decks=[deck.name],
        items=items,
        cards=cards,
        duplicates=done - items,
        skipped=file.skipped,
        duplicate_rows=duplicates.rows("Entry", file.numbers, (e.source for e in file.entries)),
        notices=[f"{notice}: {count:,}." for notice, count in notices.items()],
    )


def _name_for(owner: Learner, heading: Heading, chosen: str) -> str:
    """A namesake in other languages is another deck."""
    if chosen.strip():
        return " ".join(chosen.split())
    name = " ".join(heading.name.split()) or "Imported deck"
    main, target = heading.main_language, heading.target_language
    if namesake := deck_named(owner, name):
        pairs = ((namesake.front_language, main), (namesake.back_language, target))
        if any(ours and theirs and ours != theirs for ours, theirs in pairs):
            suffix = f" ({main}-{target})"
            return name[: MAX_DECK_NAME_LENGTH - len(suffix)] + suffix
    return name


def _new_deck(owner: Learner, heading: Heading, name: str, now: datetime) -> Deck:
    is_free = heading.uuid and not Deck.with_bin.filter(uuid=heading.uuid).exists()
    deck = create_deck(
        owner=owner,
        name=name,
        now=now,
        uuid=heading.uuid if is_free else uuid4(),
        front_language=heading.main_language,
        back_language=heading.target_language,
        **heading.model_dump(
            mode="json", include={"scheduler", "asks", "ask_by", "strict_accents", "strict_typos"}
        ),
    )
    if heading.scheduler == FSRS.name and heading.retention:
        set_deck_policy(deck=deck, scheduler=FSRS.name, retention=heading.retention, now=now)
    return deck


def _item_ids(
    deck: Deck, entries: list[Entry], now: datetime, ahead: WrittenAhead | None
) -> tuple[list[int], Shown]:
    """An entry is the learner's item of the same UUID, or of the same text, or else a new one."""
    own: dict[UUID, int] = {}
    taken: set[UUID] = set()
    for batch in batches({entry.uuid for entry in entries if entry.uuid}):
        taken.update(Item.with_bin.filter(uuid__in=batch).values_list("uuid", flat=True))
        named = deck.owner.items.filter(uuid__in=batch, kind=Item.Kind.WORD)
        own.update(named.values_list("uuid", "id"))

    newest = Item.with_bin.aggregate(id=Max("id", default=0))["id"]
    rows = ItemRows.of([entry.draft for entry in entries if entry.uuid not in own])
    shown = ahead.show(deck, rows.fingerprints) if ahead else Shown(set(), [], 0)
    by_text = iter(
        find_or_create_items(
            owner=deck.owner,
            drafts=rows,
            kind=Item.Kind.WORD,
            languages=(deck.front_language, deck.back_language),
            now=now,
        )
    )
    ids = [own[e.uuid] if e.uuid and e.uuid in own else next(by_text) for e in entries]

    # A new item keeps the file's UUID, unless another learner's copy has it.
    free = {
        entry.uuid: pk
        for entry, pk in zip(entries, ids, strict=True)
        if entry.uuid and entry.uuid not in taken and (pk > newest or pk in shown.item_ids)
    }
    update_ready_rows(Item, ["uuid"], [(uuid.hex, pk) for uuid, pk in free.items()])
    return ids, shown
