"""Reads what the rules need out of a learner's answers."""

from django.db.models import Exists, F, Q, QuerySet
from rapidfuzz.fuzz import ratio

from apps.content.models import Item
from apps.content.search import fold
from apps.memory.models import Card
from apps.memory.sides import item_sides, sides_of
from apps.practice.figures import GRADED, RECALLED
from apps.practice.logged import total_figures
from apps.practice.models import Judgement, Method, Verdict

from .models import UNCLOSED, ErrorEpisode, Status
from .neighbours import ALIKE, likeness, siblings
from .rules import Evidence, Miss, Other
from .subjects import name_of

REPAIR = "repair"
"""The kind of session in which a mistake is treated. Its answers are no evidence."""
MISSES_WEIGHED = 5
OTHER_EPISODES_COMPARED = 30


def answers_on(item: Item) -> QuerySet[Judgement]:
    """The verdicts that stand, the latest first."""
    standing = Judgement.objects.filter(card__item=item, superseded=False, verdict__in=GRADED)
    return standing.exclude(attempt__exercise__session__kind=REPAIR).order_by("-id")


def times_right(item: Item) -> int:
    """The log also has reviews from before Mnemo, and the answers also have cramming."""
    logged = total_figures(item.cards.all()).right
    return logged or answers_on(item).filter(verdict=Verdict.CORRECT).count()


def is_being_missed(item: Item) -> bool:
    """Whether it has a miss that no repair has settled."""
    closed_at = list(item.episodes.values_list("closed_at", flat=True))
    if None in closed_at:
        return True
    wrong = answers_on(item).filter(verdict=Verdict.WRONG)
    if closed_at:
        return wrong.filter(made_at__gt=max(filter(None, closed_at))).exists()
    return item.cards.filter(Q(misses__gt=0) | Q(Exists(wrong))).exists()


def misses_of(episode: ErrorEpisode) -> list[Miss]:
    misses = Judgement.objects.filter(id__in=episode.misses.values("id"))
    if not episode.item.episodes.exclude(pk=episode.pk).exists():
        # A miss on first meeting opens no episode, but the learner remembers making it.
        wrong = answers_on(episode.item).filter(verdict=Verdict.WRONG)
        misses |= Judgement.objects.filter(id__in=wrong.values("id"))
    related = misses.select_related("attempt__exercise", "card__item", "mistaken_for")
    return [_miss(judgement) for judgement in related.order_by("-id")[:MISSES_WEIGHED]]


def evidence_of(episode: ErrorEpisode) -> Evidence:
    item, native = episode.item, episode.owner.native_language
    weak, alike = _weak_prerequisite(item), _missed_lookalike(episode)
    return Evidence(
        misses=misses_of(episode),
        times_right=times_right(item),
        times_overturned=_times_overturned(item),
        weak_prerequisite=Other(weak.pk, name_of(weak, native).text) if weak else None,
        missed_lookalike=Other(alike.pk, name_of(alike, native).text) if alike else None,
    )


def _miss(judgement: Judgement) -> Miss:
    attempt, card = judgement.attempt, judgement.card
    content, own = attempt.exercise.content, sides_of(card)
    prompt = content.get("prompt") or vars(own.prompt)
    answer = content.get("answer") or vars(own.answer)
    given: str = attempt.feedback.get("given") or attempt.response.get("answer", "")
    for part in content.get("parts", ()):  # A lesson's exercise has one for each card.
        if part["card"] == str(card.uuid):
            prompt = prompt | {"text": part["prompt"] or prompt["text"]}
            answer = answer | {"text": part["answer"]}
            given = attempt.feedback.get("parts", {}).get(part["card"], {}).get("given", "")
    if given and content.get("key"):  # A translation is compared with the wording it aimed at.
        answer = answer | {"text": max(content["key"], key=lambda each: ratio(each, given))}
    other = judgement.mistaken_for
    if other and other.bin_entry_id:
        other = None
    return Miss(
        prompt=prompt["text"],
        expected=answer["text"],
        language=answer["language"],
        given=given,
        answer_to=Other(other.pk, _as_asked(other, given)) if other else None,
        chosen="choice" in attempt.response,
        in_prompts_language=not other and _is_a_word_in(given, prompt["language"], card),
        timed_out=attempt.timed_out,
    )


def _as_asked(item: Item, given: str) -> str:
    """The side of the item that was not given."""
    side = item.back if fold(given) in fold(item.front) else item.front
    return " ".join(side.split())[:80]


def _is_a_word_in(given: str, language: str, card: Card) -> bool:
    front, back = item_sides(card.item)
    if not given or not language or front.language == back.language:
        return False
    found = Q(front_language=language, front__iexact=given)
    found |= Q(back_language=language, back__iexact=given)
    return siblings(card.item).filter(found).exists()


def _times_overturned(item: Item) -> int:
    """Since the item was last found faulty, if it ever was."""
    corrections = answers_on(item).filter(method=Method.OVERTURNED, verdict__in=RECALLED)
    mended = item.episodes.filter(status=Status.ITEM_FAULTY).order_by("closed_at").last()
    return (corrections.filter(made_at__gt=mended.closed_at) if mended else corrections).count()


def _weak_prerequisite(item: Item) -> Item | None:
    """One that is missed as often as not."""
    weak = Card.objects.filter(item__dependants=item, misses__gt=0, reviews__lte=2 * F("misses"))
    return next((card.item for card in weak.select_related("item")[:1]), None)


def _missed_lookalike(episode: ErrorEpisode) -> Item | None:
    """A flashcard leaves no wrong answer to read, but two alike that are both missed say much."""
    item = episode.item
    if item.kind != Item.Kind.WORD:
        return None
    others = episode.owner.episodes.filter(
        status__in=UNCLOSED,
        card__bin_entry=None,
        item__kind=item.kind,
        item__front_language=item.front_language,
    ).exclude(pk=episode.pk)
    latest = others.select_related("item").order_by("-id")[:OTHER_EPISODES_COMPARED]
    return next((each.item for each in latest if likeness(item, each.item) >= ALIKE), None)
