"""Drawing a paper's questions from a set of cards. Nothing here writes."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from apps.content.batches import batches
from apps.content.models import Direction
from apps.memory.models import Card
from apps.memory.models.cards import CardQuerySet
from apps.memory.sides import Sides, sides_of

from ..card_sets import CardSet
from ..exercises.choice import CHOICES, LONGEST_CHOICE, Choice, distractors
from ..exercises.typed import Typed
from ..planning import Plan
from .giveaways import Wording, phrase_of
from .planner import Shortfall

MAX_QUESTIONS = 100
# Cards that are drawn for each question, and at least, before a paper is left short.
TRIES_PER_QUESTION, MIN_TRIES = 3, 100
MAX_CARDS_READ = 2000
CARDS_PER_QUERY = 100
MIN_DISTRACTORS = 2
LONGEST_EASILY_TYPED = 60
TEX_COMMAND = re.compile(r"\\[a-zA-Z]")

Distractor = dict[str, str]


@dataclass
class Question:
    card: Card
    sides: Sides
    wording: Wording
    way: str = ""
    wrong: list[tuple[str, Distractor]] = field(default_factory=list)
    """What it may offer beside its answer, each with its phrase."""

    def wrong_apart_from(self, others: list["Question"]) -> list[tuple[str, Distractor]]:
        return [
            (phrase, each)
            for phrase, each in self.wrong
            if not any(other.wording.is_answered_in(phrase) for other in others)
        ]

    def can_be_chosen_beside(self, typed: list["Question"]) -> bool:
        """No option may spell out what another question wants typed."""
        right = phrase_of(self.sides.answer.text)
        if any(other.wording.is_answered_in(right) for other in typed):
            return False
        return len(self.wrong_apart_from(typed)) >= min(MIN_DISTRACTORS, len(self.wrong))


@dataclass
class Draw:
    """Takes cards one at a time, each in a way that gives nothing away."""

    ways: Collection[str]
    shortfall: Shortfall
    questions: list[Question] = field(default_factory=list)
    tries: int = 0

    def offer(self, card: Card) -> None:
        sides = sides_of(card)
        if not 0 < len(sides.answer.text) <= LONGEST_CHOICE:
            self.shortfall.unfit += 1
            return
        self.tries += 1
        question = Question(card, sides, Wording.of(sides))
        if any(_clash(question, other) for other in self.questions):
            self.shortfall.revealing += 1
            return
        is_fit = False
        for way in self._ways_for(question):
            is_fit = True
            if self._take(question, way):
                return
        self.shortfall.revealing += is_fit
        self.shortfall.unfit += not is_fit

    def asked(self, way: str) -> list[Question]:
        return [each for each in self.questions if each.way == way]

    def _ways_for(self, question: Question) -> Iterator[str]:
        """The best first. Wrong answers are looked up only once choosing is tried."""
        card = question.card
        is_typed_first = question.sides.typed or (
            _is_easily_typed(question)
            and len(self.asked(Typed.name)) <= len(self.asked(Choice.name))
        )
        for way in (Typed.name, Choice.name) if is_typed_first else (Choice.name, Typed.name):
            if way == Typed.name and way in self.ways and _can_be_typed(question):
                yield way
            elif way == Choice.name and way in self.ways and (wrong := distractors(card)):
                question.wrong = [(phrase_of(each["text"]), each) for each in wrong]
                yield way

    def _take(self, question: Question, way: str) -> bool:
        chosen = self.asked(Choice.name)
        if way == Choice.name:
            typed, chosen = self.asked(Typed.name), [question]
        else:
            typed = [question]
        if not all(each.can_be_chosen_beside(typed) for each in chosen):
            return False
        for each in chosen:
            each.wrong = each.wrong_apart_from(typed)
        question.way = way
        self.questions.append(question)
        return True


def draw(
    card_set: CardSet,
    *,
    count: int,
    ways: Collection[str],
    now: datetime,
    rng: Random,
    cards: CardQuerySet | None = None,
) -> tuple[list[Plan], Shortfall | None]:
    """Up to `count` questions on cards drawn at random and, with fewer, the reasons."""
    cards = card_set.askable(now) if cards is None else cards
    card_ids = sorted(cards.values_list("id", flat=True))
    drawn = Draw(ways, Shortfall(wanted=count, untried=len(card_ids)))
    for card in _read(rng.sample(card_ids, min(len(card_ids), MAX_CARDS_READ))):
        drawn.offer(card)
        drawn.shortfall.untried -= 1
        if len(drawn.questions) == count or drawn.tries >= max(
            count * TRIES_PER_QUESTION, MIN_TRIES
        ):
            break
    rng.shuffle(drawn.questions)
    decks = card_set.decks_asking([each.card for each in drawn.questions])
    plans = [
        Plan(
            each.way,
            each.card,
            options={"deck": decks.get(each.card.pk), "wrong": _wrong(each, drawn.questions, rng)},
            marks={"one_try": True},
        )
        for each in drawn.questions
    ]
    return plans, drawn.shortfall if len(plans) < count else None


def _read(card_ids: list[int]) -> Iterator[Card]:
    for batch in batches(card_ids, CARDS_PER_QUERY):
        cards = Card.objects.for_asking().in_bulk(batch)
        yield from (cards[pk] for pk in batch if pk in cards)


def _clash(one: Question, other: Question) -> bool:
    return (
        one.card.item_id == other.card.item_id
        or one.sides.prompt == other.sides.prompt
        or one.wording.is_given_away_by(other.wording)
        or other.wording.is_given_away_by(one.wording)
    )


def _can_be_typed(question: Question) -> bool:
    """Nobody should need TeX for it, unless its author says so or lists another spelling."""
    sides = question.sides
    needs_tex = "<math" in sides.answer.html and TEX_COMMAND.search(sides.answer.text)
    return Typed().applies_to(question.card) and bool(
        sides.typed or sides.accepted or not needs_tex
    )


def _is_easily_typed(question: Question) -> bool:
    """A card with wrong answers of its own may make no sense without them: "Which of these…"."""
    card, answer = question.card, question.sides.answer
    has_choices = card.item.choices and card.variant == Direction.FORWARD
    return not has_choices and len(answer.text) <= LONGEST_EASILY_TYPED


def _wrong(question: Question, paper: list[Question], rng: Random) -> list[Distractor]:
    """Answers to the paper's other questions can be ruled out, so they only make up the number."""
    if question.way != Choice.name:
        return []
    apart = [each for _, each in question.wrong_apart_from(paper)]
    if len(apart) >= MIN_DISTRACTORS:
        return apart
    others = [each for _, each in question.wrong if each not in apart]
    return apart + rng.sample(others, min(len(others), CHOICES - 1 - len(apart)))
