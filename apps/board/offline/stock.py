"""The cards that a device keeps, to review with no signal."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from typing import Any

from apps.accounts.models import Learner
from apps.content.markup import MEDIA_ADDRESS
from apps.content.models import Deck, DeckItem
from apps.content.outline import Node
from apps.leitner.days_ahead import Day, days_ahead
from apps.leitner.deck_limits import DeckLimits
from apps.leitner.planners.base import plan_for
from apps.leitner.planners.decks import CARDS_A_ROUND
from apps.leitner.planners.review import DailyReview
from apps.memory.models import Card
from apps.memory.queries import days_until_due
from apps.memory.schedulers import Rating
from apps.memory.sides import sides_of
from apps.practice.batches import issued
from apps.practice.models import Exercise, Session
from apps.practice.planning import ANSWERS_BEFORE_A_MISS_RETURNS
from apps.practice.questions import question_of

from .shell import shell

DAYS = 7
MAX_CARDS = 1000
MAX_BYTES = 50_000_000
# Each request plans the days afresh. So after a quick first one, each brings as many as are held.
QUESTIONS_PER_REQUEST, MOST_QUESTIONS_PER_REQUEST = 100, 500
WAYS = tuple(Deck.AskBy.values)
# A question holds its sides up to three times over, inside some markup.
COPIES_OF_SIDES, MARKUP_BYTES = 3, 4000


@dataclass(frozen=True)
class Listed:
    day: Day
    card: Card
    text: str
    """All that it shows."""


def stock_of(
    learner: Learner, now: datetime, *, held: Collection[str], held_ways: Collection[str]
) -> dict[str, Any]:
    """The `Stock` of static/js/study/types.d.ts, with some of the questions that are not held.

    A stamp names a question, and changes with anything that it shows. A card's other ways of
    asking come only once the device has every card in its usual way.
    """
    days = days_ahead(learner, now, days=DAYS, max_cards=MAX_CARDS)
    listed = [Listed(day, card, _text_of(card)) for day in days for card in day.cards]
    kept = {_stamp(each): each for each in _within_size(learner, listed)}
    outline = days[0].workload.outline
    decks = _decks_by_item([each.card.item_id for each in kept.values()], outline)
    entries = [
        {"stamp": stamp, "day": days.index(each.day), "decks": list(decks[each.card.item_id])}
        | {"limitedBy": _limited_by(each.card, outline)}
        | _exam_data(each, today=days[0].workload.day)
        for stamp, each in kept.items()
    ]
    missing = [stamp for stamp in kept if stamp not in held]
    room = min(max(len(kept) - len(missing), QUESTIONS_PER_REQUEST), MOST_QUESTIONS_PER_REQUEST)
    without_ways = [] if missing else [stamp for stamp in kept if stamp not in held_ways]
    cards_per_request = room // (len(WAYS) - 1)
    questions = {stamp: _question(kept[stamp], now) for stamp in missing[:room]}
    ways = {stamp: _other_ways(kept[stamp], now) for stamp in without_ways[:cards_per_request]}
    return {
        "days": [_day_data(day) for day in days],
        "decks": [
            {"id": str(deck.uuid), "name": deck.name, "isBeneath": bool(deck.parent)}
            for deck in outline.values()
            if not deck.archived
        ],
        "entries": entries,
        "questions": questions,
        "ways": ways,
        "cardsPerRound": CARDS_A_ROUND,
        "missGap": ANSWERS_BEFORE_A_MISS_RETURNS,
    }


def _exam_data(listed: Listed, *, today: int) -> dict[str, int]:
    date = listed.day.exam_dates.get(listed.card.pk)
    return {} if date is None else {"examDay": date - today}


def _day_data(day: Day) -> dict[str, Any]:
    ends = day.ends.timestamp() * 1000
    if day.is_off:
        return {"ends": ends, "reviews": 0, "new": 0, "isOff": True}
    return {
        "ends": ends,
        "reviews": day.workload.reviews_left,
        "new": _new_allowed(day),
        "deckReviews": _left_by_uuid(day.workload.review_limits(), day.workload.outline),
        "deckNew": _left_by_uuid(day.workload.new_limits(), day.workload.outline),
    }


def _new_allowed(day: Day) -> int:
    """A device carries this on to later days, so an exam's cards must not raise it."""
    new = {card.pk for card in day.cards if card.status == Card.Status.NEW}
    has_others = bool(new - day.exam_dates.keys())
    return len(new) if has_others else min(len(new), day.workload.settings.new_per_day)


def _left_by_uuid(limits: DeckLimits, outline: Mapping[int, Node]) -> dict[str, int]:
    return {str(outline[pk].uuid): left for pk, left in limits.left.items()}


def _limited_by(card: Card, outline: Mapping[int, Node]) -> list[str]:
    node = outline.get(card.review_deck_id or 0)
    path = node.path if node else ()
    limited = (each for each in path if (each.new_per_day, each.reviews_per_day) != (None, None))
    return [str(each.uuid) for each in limited]


def _within_size(learner: Learner, listed: list[Listed]) -> list[Listed]:
    """The soonest that fit, with their pictures and sounds. A shared file counts once."""
    digests = [set(MEDIA_ADDRESS.findall(each.text)) for each in listed]
    files = learner.media.filter(digest__in=set().union(*digests)).values_list("digest", "size")
    uncounted = {str(digest): size for digest, size in files}
    kept, room = [], MAX_BYTES
    for each, named in zip(listed, digests, strict=True):
        size = len(WAYS) * (MARKUP_BYTES + COPIES_OF_SIDES * len(each.text.encode()))
        size += sum(uncounted.get(digest, 0) for digest in named)
        if size <= room:
            kept.append(each)
            room -= size
            uncounted |= dict.fromkeys(named, 0)
    return kept


def _text_of(card: Card) -> str:
    return repr((sides_of(card), card.item.notes_and_hooks, card.item.choices))


def _decks_by_item(item_ids: list[int], outline: Mapping[int, Node]) -> dict[int, dict[str, None]]:
    """Those that hold it, and those above them."""
    decks: dict[int, dict[str, None]] = defaultdict(dict)
    entries = DeckItem.objects.filter(item__in=item_ids, deck__isnull=False)
    for item_id, deck_id, uuid in entries.values_list("item", "deck", "deck__uuid"):
        above = outline[deck_id].studied_by() if deck_id in outline else []
        decks[item_id] |= dict.fromkeys(map(str, [uuid, *(each.uuid for each in above)]))
    return decks


def _stamp(listed: Listed) -> str:
    card, deck, workload = listed.card, listed.card.review_deck, listed.day.workload
    asking = deck and (deck.ask_by, deck.strict_accents, deck.strict_typos)
    shown = (
        (shell().version, workload.learner.native_language, workload.settings.four_buttons),
        (workload.day, card.uuid, card.sequence, card.policy_id, card.flag),
        (asking, listed.text),
    )
    return blake2b(repr(shown).encode(), digest_size=10).hexdigest()


def _question(listed: Listed, now: datetime) -> dict[str, Any]:
    card, learner, then = listed.card, listed.day.workload.learner, listed.day.workload.now
    waits = {
        "right": days_until_due(card, Rating.GOOD, learner, then),
        "wrong": days_until_due(card, Rating.AGAIN, learner, then),
    }
    return question_of(_exercise(listed, "", now)) | {"waits": waits}


def _other_ways(listed: Listed, now: datetime) -> dict[str, dict[str, Any]]:
    usual = plan_for(listed.card, _session(listed, ""), listed.day.workload).type
    others = {way: _exercise(listed, way, now) for way in WAYS if way != usual}
    return {way: question_of(each) for way, each in others.items() if each.type != usual}


def _exercise(listed: Listed, way: str, now: datetime) -> Exercise:
    """Worded for its own day, though it may be answered from now on."""
    session, workload = _session(listed, way), listed.day.workload
    [exercise] = issued([plan_for(listed.card, session, workload)], session, workload.now)
    exercise.shown_at = now
    return exercise


def _session(listed: Listed, way: str) -> Session:
    learner = listed.day.workload.learner
    return Session(owner=learner, kind=DailyReview.kind, options={"ask_by": way})
