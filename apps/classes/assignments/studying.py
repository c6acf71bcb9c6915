"""A pupil's sessions on an assignment."""

from datetime import datetime

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.models import Deck, Item
from apps.leitner.chosen.operations import study_set
from apps.leitner.exams.shares import first_today
from apps.leitner.planners.decks import CARDS_A_ROUND, Extent
from apps.lessons.study.operations import start_lesson
from apps.memory.models import Card
from apps.practice.card_sets import CardSet
from apps.practice.exercises.choice import Choice
from apps.practice.exercises.typed import Typed
from apps.practice.models import Judgement, Session, Verdict
from apps.practice.papers.operations import set_paper

from ..models import Copy, Work
from .counting import days_right
from .recording import on_judgement_made


def keys_left(work: Work, day: int) -> list[str]:
    """What an answer today would bring nearer to the goal."""
    assignment, days = work.assignment, days_right([work])[work.pk]
    right = work.answers.filter(day=day, verdict=Verdict.CORRECT).values_list("key", flat=True)
    done = set(map(str, right))
    return [
        key for key in assignment.keys if days[key] < assignment.days_needed and key not in done
    ]


def study(*, work: Work, copy: Copy, now: datetime) -> Session:
    """The day's share first, and otherwise a round of what is left, or of anything."""
    deck, learner = copy.deck, copy.deck.owner
    if deck.kind == Deck.Kind.LESSON:
        return start_lesson(lesson=deck.lesson, now=now)
    keys = keys_left(work, learner.study_day(now)) or work.assignment.keys
    items = Item.objects.filter(copied__copy=copy, copied__key__in=keys)
    share = items.filter(cards__in=first_today(deck, now))
    chosen = share if share.exists() else items
    uuids = chosen.distinct().order_by("id").values_list("uuid", flat=True)[:CARDS_A_ROUND]
    card_set = CardSet(learner, deck, ticked=tuple(uuids))
    ask_by = work.assignment.ask_by
    return study_set(card_set=card_set, extent=Extent.EVERYTHING, ask_by=ask_by, now=now)


def test_taken(work: Work, learner: Learner, now: datetime) -> Session | None:
    """Leaving the class and joining again gives no second try, and brings the result back."""
    session = learner.sessions.filter(reference=work.assignment.uuid).first()
    if session and session.ended_at and not work.out_of:
        with learner_lock(learner.pk):
            standing = Judgement.objects.filter(
                attempt__exercise__session=session, superseded=False
            )
            for judgement in standing:
                on_judgement_made(judgement=judgement, now=now)
    return session


def start_test(*, work: Work, copy: Copy, now: datetime) -> Session:
    """Raises `NoQuestions`."""
    assignment, learner = work.assignment, copy.deck.owner
    taken = copy.taken.filter(key__in=assignment.keys).values("item")
    ways = [Typed.name] if assignment.ask_by == Typed.name else [Choice.name]
    with learner_lock(learner.pk):
        return test_taken(work, learner, now) or set_paper(
            card_set=CardSet(learner, copy.deck),
            cards=Card.objects.filter(item__in=taken),
            count=assignment.questions,
            ways=ways,
            moves_cards=True,
            set_by=assignment.uuid,
            now=now,
        )
