"""A probe opens an ordinary session on a later day, and asks what was repaired in another way."""

from dataclasses import replace
from datetime import datetime
from random import Random

from django.db.models import Exists, OuterRef, Q, QuerySet

from apps.content import tree
from apps.content.models import DeckItem, Direction, Item
from apps.drills.checks import plan_check
from apps.drills.sentences.built_in import Stock
from apps.lessons.study.other_ways import another_way_to_ask
from apps.memory.models import Card
from apps.memory.seeds import seed_of
from apps.practice.exercises.flashcard import Flashcard
from apps.practice.exercises.typed import Typed
from apps.practice.history import History
from apps.practice.models import Session
from apps.practice.planning import Plan, Waiting
from apps.tracks.models import Track
from apps.tracks.queries import FactorNeed

from .cases import case_of
from .causes import Cause
from .models import ErrorEpisode
from .queries import grammar_of, probes_due
from .sentences import for_check
from .subjects import factor_of, subject_of
from .treatments.steps import Step, pick_among, recall

PROBE_KEY = "probe_of"
"""In an exercise's content, the UUID of the intervention that it tests."""
CHECK = "check"
"""The kind of session that asks one probe and nothing else. Its options name the `episode`."""
NOTICE = "A quick check on something you repaired."
EPISODES_TRIED = 5


def next_probe(*, session: Session, history: History, now: datetime) -> Plan | Waiting | None:
    if not (session.moves_cards and probes_due(session.owner, now).exists()):
        return None
    due = _fitting(probes_due(session.owner, now), session)
    for episode in due.exclude(item__cards__in=history.card_ids)[:EPISODES_TRIED]:
        plan = _plan(episode, session, now)
        if isinstance(plan, Waiting):
            return plan
        if plan:
            intervention = episode.interventions.latest("id")
            return replace(plan, marks={PROBE_KEY: str(intervention.uuid), "notice": NOTICE})
    return None


def track_of(episode: ErrorEpisode) -> Track | None:
    """For grammar, a track of its language: one that has it ticked, if any does."""
    found = factor_of(episode.item)
    if found is None:
        return None
    tracks = episode.owner.tracks.filter(language=found[0].code)
    return tracks.filter(ticks__item=episode.item_id).first() or tracks.first()


def _fitting(episodes: QuerySet[ErrorEpisode], session: Session) -> QuerySet[ErrorEpisode]:
    """Those about something that this session might have asked anyway."""
    if session.kind == CHECK:
        return episodes.filter(uuid=session.options["episode"])
    if session.kind == "track" and session.reference:
        track = session.owner.tracks.filter(uuid=session.reference)
        words = DeckItem.objects.filter(item=OuterRef("item"), deck__areas__track__in=track)
        return episodes.filter(grammar_of(track) | Q(Exists(words), item__kind=Item.Kind.WORD))
    if session.kind == "quiz":
        # A quiz asks the cards it chose, so only one in the other direction will do.
        asked = Card.objects.filter(uuid__in=session.options["cards"])
        return episodes.filter(item__in=asked.values("item")).exclude(card__in=asked)
    if session.deck:
        return episodes.filter(item__in=tree.entries_in_tree(session.deck).values("item"))
    offered = Card.objects.filter(item=OuterRef("item"), review_deck__isnull=False)
    return episodes.filter(Exists(offered))


def _plan(episode: ErrorEpisode, session: Session, now: datetime) -> Plan | Waiting | None:
    if episode.item.kind == Item.Kind.FACTOR:
        return _grammar_plan(episode, session, now)
    last_miss = episode.misses.select_related("attempt__exercise").order_by("id").last()
    missed_as = last_miss.attempt.exercise.type if last_miss else ""
    if episode.item.kind == Item.Kind.TIDBIT:
        return another_way_to_ask(episode.card, unlike=missed_as) or _recall_plan(episode)
    return _word_plan(episode, session, missed_as, now)


def _grammar_plan(episode: ErrorEpisode, session: Session, now: datetime) -> Plan | Waiting | None:
    found, tracks = factor_of(episode.item), session.owner.tracks
    track = tracks.filter(uuid=session.reference).first() if session.reference else None
    if found is None or track is None:
        return None
    factor, stock = found[1], Stock(track, now)
    return plan_check(
        session=session,
        stock=stock,
        factor=FactorNeed(factor, episode.card, need=0),
        sentences=for_check(episode, factor, stock),
        now=now,
    )


def _recall_plan(episode: ErrorEpisode) -> Plan | None:
    questions = subject_of(episode.card, episode.owner.native_language).questions
    if not questions:
        return None
    step = recall(questions[0])
    return Plan(step.type, episode.card, {"content": step.content})


def _word_plan(
    episode: ErrorEpisode, session: Session, missed_as: str, now: datetime
) -> Plan | None:
    """The other direction where there is one, and otherwise another type of exercise."""
    others = episode.item.cards.filter(variant__in=Direction.values).exclude(pk=episode.card_id)
    others = others.not_buried(session.owner_id, session.owner.study_day(now))
    other = others.exclude(status=Card.Status.SUSPENDED).select_related("item", "policy").first()
    if session.kind == "quiz":
        return Plan(Typed.name, other, {"deck": session.deck}) if other else None

    case = case_of(episode, seed=seed_of(session.uuid))
    if not case.subject.questions:  # Its answer has been edited away.
        return None
    question = case.subject.questions[-1]
    is_turned = question != case.question
    card = other if other and is_turned else episode.card
    steps: list[Step] = []
    # Typing "to know" does not show that two words for it can be told apart; choosing does.
    is_mix_up = episode.confirmed_cause == Cause.MIXED_UP and case.rival
    if is_mix_up or not question.typeable or (not is_turned and missed_as == Typed.name):
        rivals = [case.rival, *case.siblings] if case.rival else case.siblings
        steps = pick_among(question, rivals, Random(seed_of(session.uuid)))
    if not question.sides.prompt.text:  # A picture or a sound, which only its own card can show.
        return Plan(Flashcard.name if missed_as == Typed.name else Typed.name, episode.card)
    step = steps[0] if steps else recall(question)
    return Plan(step.type, card, {"content": step.content})
