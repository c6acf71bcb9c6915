from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import (
    Count,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.functions import Concat

from apps.accounts.models import Learner
from apps.content.models import Item
from apps.memory.models import Card
from apps.practice.models import Judgement
from apps.tracks.models import Track

from .causes import Cause
from .models import ErrorEpisode, Intervention, Status, TransferAttempt

DAYS_A_QUESTION_WAITS = 3
MOST_PAIRS = 10

Episodes = QuerySet[ErrorEpisode]


def episodes_of(learner: Learner) -> Episodes:
    """Less those whose card is in the bin."""
    episodes = learner.episodes.filter(card__bin_entry=None)
    return episodes.select_related("item", "card__item", "confused_with", "run")


def grammar_of(tracks: QuerySet[Track]) -> Q:
    """Episodes on the grammar of those tracks' languages, whether it is ticked or not."""
    origin = ExpressionWrapper(OuterRef("item__origin"), TextField())
    prefix = Concat(Value("grammar:"), "language", Value(":"), output_field=TextField())
    taught = tracks.alias(origin=origin).filter(origin__startswith=prefix)
    return Q(Exists(taught), item__kind=Item.Kind.FACTOR)


def _studied(learner: Learner) -> Episodes:
    """Grammar outlives its track, but cannot be asked without one."""
    is_not_grammar = ~Q(item__kind=Item.Kind.FACTOR)
    return episodes_of(learner).filter(is_not_grammar | grammar_of(learner.tracks.all()))


def interventions_of(learner: Learner) -> QuerySet[Intervention]:
    return Intervention.objects.filter(episode__owner=learner, episode__card__bin_entry=None)


def questions(learner: Learner, now: datetime, *, days: int = 1) -> Episodes:
    """What the learner was asked in the last so many days, and has not answered or skipped."""
    today = learner.study_date(now)
    asked = _studied(learner).filter(
        status=Status.OPEN, concern__gt=0, asked_on__gt=today - timedelta(days=days)
    )
    return asked.exclude(quiet_until__gt=today).order_by("-concern", "id")


def probes_due(learner: Learner, now: datetime) -> Episodes:
    """What has come back most often first, then what has waited longest."""
    due = _studied(learner).filter(status=Status.INTERVENED, probe_due__lte=learner.study_date(now))
    askable = due.exclude(card__status=Card.Status.SUSPENDED).exclude(
        card__buried_until__gt=learner.study_day(now)
    )
    return askable.order_by("-recurrences", "probe_due", "id")


def is_probe_due(episode: ErrorEpisode, now: datetime) -> bool:
    return probes_due(episode.owner, now).filter(pk=episode.pk).exists()


def waiting(learner: Learner, now: datetime) -> Episodes:
    """Every repair in which the next move is the learner's."""
    # The whole query takes ten times as long to build, and most learners have nothing waiting.
    is_asked = Q(status=Status.OPEN, asked_on__isnull=False)
    begun = learner.episodes.filter(
        is_asked | Q(status__in=[Status.CAUSE_CONFIRMED, Status.INTERVENED])
    )
    if not begun.exists():
        return begun.none()
    unpractised = _studied(learner).filter(status=Status.CAUSE_CONFIRMED)
    asked = questions(learner, now, days=DAYS_A_QUESTION_WAITS)
    return (unpractised | asked | probes_due(learner, now)).order_by()


def under_repair(learner: Learner) -> Episodes:
    set_aside = Q(status=Status.ITEM_FAULTY, card__status=Card.Status.SUSPENDED)
    started = Q(status__in=[Status.CAUSE_CONFIRMED, Status.INTERVENED])
    recurred = Q(status=Status.OPEN, recurrences__gt=0)
    return _studied(learner).filter(started | recurred | set_aside).order_by("status", "-id")


def unexplained(learner: Learner) -> Episodes:
    open_ = _studied(learner).filter(status=Status.OPEN, concern__gt=0, recurrences=0)
    return open_.order_by("-concern", "-id")


def resolved(learner: Learner) -> Episodes:
    """Less those whose item has since become a concern again. An item is listed in one place."""
    later = ErrorEpisode.objects.filter(item=OuterRef("item"), id__gt=OuterRef("id"))
    of_concern = later.exclude(status=Status.OPEN, concern=0, recurrences=0)
    standing = episodes_of(learner).filter(~Exists(of_concern), status=Status.RESOLVED)
    return standing.order_by("-closed_at")


def is_still_resolved(episode: ErrorEpisode) -> bool:
    return resolved(episode.owner).filter(pk=episode.pk).exists()


@dataclass(frozen=True)
class ConfusedPair:
    one: Item
    other: Item
    times: int


def confused_pairs(learner: Learner) -> list[ConfusedPair]:
    """Answers that belonged to another item, and mix-ups that only the learner could name."""
    mix_ups = Judgement.objects.filter(
        mistaken_for__owner=learner, superseded=False, attempt__exercise__session__moves_cards=True
    )
    mix_ups = mix_ups.filter(card__bin_entry=None, mistaken_for__bin_entry=None)
    counts: Counter[frozenset[int]] = Counter()
    for *pair, times in mix_ups.values_list("card__item", "mistaken_for").annotate(Count("id")):
        counts[frozenset(pair)] += times
    named = episodes_of(learner).filter(
        confirmed_cause=Cause.MIXED_UP, confused_with__isnull=False, confused_with__bin_entry=None
    )
    for *pair, times in named.values_list("item", "confused_with").annotate(Count("misses")):
        counts[frozenset(pair)] = max(counts[frozenset(pair)], times, 1)
    most = [(sorted(pair), times) for pair, times in counts.most_common(MOST_PAIRS)]
    items = Item.objects.in_bulk([pk for pair, _ in most for pk in pair])
    return [ConfusedPair(items[pair[0]], items[pair[-1]], times) for pair, times in most]


@dataclass(frozen=True)
class Outcome:
    cause: Cause
    checked: int
    came_back: int


def outcomes_by_cause(learner: Learner) -> list[Outcome]:
    rows = (
        TransferAttempt.objects.filter(intervention__in=interventions_of(learner))
        .values_list("intervention__cause")
        .annotate(checked=Count("id"), failed=Count("id", filter=Q(passed=False)))
    )
    return [Outcome(Cause(cause), *counts) for cause, *counts in rows.order_by("-checked")]


def suggestion_record(learner: Learner) -> dict[str, int]:
    """How many causes were `confirmed`, and how many of those were `right` as suggested."""
    return interventions_of(learner).aggregate(
        confirmed=Count("id"), right=Count("id", filter=Q(cause=F("suggested_cause")))
    )
