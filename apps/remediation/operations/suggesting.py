"""Suggesting a cause, and choosing which few mistakes to ask about."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import Q

from apps.content.models import Item
from apps.llm.endpoint import model_is_configured
from apps.llm.operations import start_run
from apps.practice.models import Session, Verdict

from ..briefing import mistake_in
from ..cases import possible_causes
from ..causes import Cause
from ..evidence import MISSES_WEIGHED, answers_on, evidence_of
from ..jobs import DIAGNOSE
from ..models import UNCLOSED, ErrorEpisode, Status
from ..rules import Suggestion, suggestions

QUESTIONS_A_DAY = 3
DAYS_OF_QUIET = 7
ASKED_BY_LEARNER = 1
NOTHING_TO_ASK = Suggestion(Cause.FAULTY, "This card has no answer to practise.")


def suggest_cause(*, episode: ErrorEpisode, now: datetime, ask_model: bool = False) -> None:
    """By the rules, less any cause already treated. Where they only guess, a model may help."""
    if episode.status != Status.OPEN:
        return
    possible = possible_causes(episode)
    tried = set(episode.interventions.values_list("cause", flat=True))
    causes = [cause for cause in possible if cause not in tried] or possible
    evidence = evidence_of(episode)
    fallback = Suggestion(causes[0], "What you tried before has not done it.", is_a_guess=True)
    best = next(
        (each for each in suggestions(evidence) if each.cause in causes),
        fallback if tried else NOTHING_TO_ASK,
    )
    episode.suggested_cause, episode.evidence, episode.run = best.cause, best.evidence, None
    if best.other:
        episode.confused_with_id = best.other.id
    has_answers = any(miss.given for miss in evidence.misses)
    if ask_model and best.is_a_guess and has_answers and model_is_configured():
        mistake = mistake_in(episode, causes)
        episode.run = start_run(job=DIAGNOSE, data=mistake, owner=episode.owner, now=now)
    episode.save()


def choose_questions(*, session: Session, now: datetime) -> None:
    """When a session ends, the mistakes of most concern in it take what is left of today's few."""
    today, episodes = session.owner.study_date(now), session.owner.episodes
    candidates = (
        episodes.filter(status=Status.OPEN, concern__gt=0, card__bin_entry=None)
        .filter(misses__attempt__exercise__session=session)
        .exclude(quiet_until__gt=today)
    )
    for episode in candidates.distinct().order_by("-concern", "id")[: 2 * QUESTIONS_A_DAY]:
        has_room = episodes.filter(asked_on=today).count() < QUESTIONS_A_DAY
        if episode.asked_on == today or (has_room and not _is_covered(episode, today)):
            episode.asked_on = today
            suggest_cause(episode=episode, now=now, ask_model=True)


def _is_covered(episode: ErrorEpisode, today: date) -> bool:
    """Two words that are taken for each other make one question, and get one repair."""
    in_hand = Q(status=Status.OPEN, asked_on=today, suggested_cause=Cause.MIXED_UP) | Q(
        status__in=[Status.CAUSE_CONFIRMED, Status.INTERVENED], confirmed_cause=Cause.MIXED_UP
    )
    return episode.owner.episodes.filter(in_hand, confused_with=episode.item_id).exists()


@transaction.atomic
def ask_why(*, item: Item, now: datetime) -> ErrorEpisode:
    """The learner's own question. With no episode to go on, it starts from the latest misses."""
    episode = item.episodes.filter(status__in=UNCLOSED).first()
    if episode is None:
        wrong = answers_on(item).filter(verdict=Verdict.WRONG, card__bin_entry=None)
        misses = list(wrong[:MISSES_WEIGHED])
        card = misses[0].card if misses else item.cards.earliest("id")
        episode = item.episodes.create(owner=item.owner, card=card, opened_at=now)
        episode.misses.set(misses)
    if episode.card.bin_entry_id:
        episode.card = item.cards.earliest("id")
    episode.concern = max(episode.concern, ASKED_BY_LEARNER)
    episode.quiet_until = None
    if episode.run is None:
        suggest_cause(episode=episode, now=now, ask_model=True)
    episode.save()
    return episode


def skip_question(*, episode: ErrorEpisode, now: datetime) -> None:
    episode.quiet_until = episode.owner.study_date(now) + timedelta(days=DAYS_OF_QUIET)
    episode.save(update_fields=["quiet_until"])
