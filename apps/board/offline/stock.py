"""The cards that a device keeps, to review with no signal."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from hashlib import blake2b
from typing import Any

from apps.accounts.models import Learner
from apps.content.markup import MEDIA_ADDRESS
from apps.content.models import DeckItem
from apps.content.queries import word_decks
from apps.leitner.days_ahead import Day, days_ahead
from apps.leitner.planners.base import plan_for
from apps.leitner.planners.review import DailyReview
from apps.memory.models import Card
from apps.memory.queries import days_until_due
from apps.memory.schedulers import Rating
from apps.memory.sides import sides_of
from apps.practice.batches import issued
from apps.practice.models import Session
from apps.practice.questions import question_of

from .shell import shell

DAYS = 7
MAX_CARDS = 1000
MAX_BYTES = 50_000_000
QUESTIONS_PER_REQUEST = 100
# A question holds its sides up to three times over, inside some markup.
COPIES_OF_SIDES, MARKUP_BYTES = 3, 4000


def stock_of(learner: Learner, now: datetime, *, held: Collection[str]) -> dict[str, Any]:
    """The `Stock` of static/js/study/types.d.ts, with some of the questions that are not `held`.

    A stamp names a question, and changes with anything that it shows.
    """
    days = days_ahead(learner, now, days=DAYS, max_cards=MAX_CARDS)
    kept = _within_size(learner, [(day, card) for day in days for card in day.cards])
    decks = _decks_by_item([card.item_id for _, card in kept])
    entries = []
    questions: dict[str, dict[str, Any]] = {}
    for day, card in kept:
        stamp = _stamp(card, day)
        entries.append({"stamp": stamp, "day": days.index(day), "decks": decks[card.item_id]})
        if stamp not in held and len(questions) < QUESTIONS_PER_REQUEST:
            questions[stamp] = _question(card, day, now)
    return {
        "days": [_day_data(day) for day in days],
        "decks": [{"id": str(deck.uuid), "name": deck.name} for deck in word_decks(learner)],
        "entries": entries,
        "questions": questions,
    }


def _day_data(day: Day) -> dict[str, Any]:
    return {
        "ends": day.ends.timestamp() * 1000,
        "reviews": day.workload.reviews_left,
        "new": sum(card.status == Card.Status.NEW for card in day.cards),
    }


def _within_size(learner: Learner, cards: list[tuple[Day, Card]]) -> list[tuple[Day, Card]]:
    """The soonest that fit, with their pictures and sounds. A shared file counts once."""
    texts = [_text_of(card) for _, card in cards]
    digests = [set(MEDIA_ADDRESS.findall(text)) for text in texts]
    files = learner.media.filter(digest__in=set().union(*digests)).values_list("digest", "size")
    uncounted = {str(digest): size for digest, size in files}
    kept, room = [], MAX_BYTES
    for pair, text, named in zip(cards, texts, digests, strict=True):
        size = MARKUP_BYTES + COPIES_OF_SIDES * len(text.encode())
        size += sum(uncounted.get(digest, 0) for digest in named)
        if size <= room:
            kept.append(pair)
            room -= size
            uncounted |= dict.fromkeys(named, 0)
    return kept


def _text_of(card: Card) -> str:
    return repr((sides_of(card), card.item.notes, card.item.choices))


def _decks_by_item(item_ids: list[int]) -> dict[int, list[str]]:
    decks = defaultdict(list)
    entries = DeckItem.objects.filter(item__in=item_ids, deck__isnull=False)
    for item_id, deck_uuid in entries.values_list("item", "deck__uuid"):
        decks[item_id].append(str(deck_uuid))
    return decks


def _stamp(card: Card, day: Day) -> str:
    deck, workload = card.review_deck, day.workload
    asking = deck and (deck.ask_by, deck.strict_accents, deck.strict_typos)
    shown = (
        (shell().version, workload.learner.native_language, workload.settings.four_buttons),
        (workload.day, card.uuid, card.sequence, card.policy_id, card.flag),
        (asking, _text_of(card)),
    )
    return blake2b(repr(shown).encode(), digest_size=10).hexdigest()


def _question(card: Card, day: Day, now: datetime) -> dict[str, Any]:
    """Worded for its own day, though it may be answered from now on."""
    learner, then = day.workload.learner, day.workload.now
    session = Session(owner=learner, kind=DailyReview.kind)
    [exercise] = issued([plan_for(card, session, day.workload)], session, then)
    exercise.shown_at = now
    waits = {
        "right": days_until_due(card, Rating.GOOD, learner, then),
        "wrong": days_until_due(card, Rating.AGAIN, learner, then),
    }
    return question_of(exercise) | {"waits": waits}
