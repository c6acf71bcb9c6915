"""Passing an answer on to the assignments that it is work on.

Only a verdict of the checker or a model counts. The pupil's own can lower it, and never raise it.
"""

from datetime import datetime
from uuid import UUID

from apps.content.models import Item
from apps.practice.figures import GRADED
from apps.practice.models import Judgement, Method, Verdict

from ..limits import MAX_ANSWER_KEPT
from ..models import CopiedItem, MarkedAnswer, Work
from ..queries import work_of
from .counting import recount
from .wording import is_as_set

MARKED = (Method.CHECKER, Method.MODEL)


def on_judgement_made(*, judgement: Judgement, now: datetime) -> None:
    attempt = judgement.attempt
    session = attempt.exercise.session
    learner = session.owner
    if not learner.has_joined_class or not (marked := _as_marked(judgement)):
        return
    item = judgement.card.item
    for taken in CopiedItem.objects.filter(item=item, copy__deck__owner=learner).select_related(
        "copy"
    ):
        work = work_of(learner).filter(assignment__deck=taken.copy.original_id)
        for each in work.select_related("assignment"):
            assignment = each.assignment
            if assignment.is_test and session.reference != assignment.uuid:
                continue
            if assignment.is_test:
                Work.objects.filter(pk=each.pk).update(out_of=session.expected)
            is_since = attempt.answered_at >= assignment.created_at
            if is_since and marked.verdict in GRADED and is_as_set(item, taken):
                _record(each, taken, marked, judgement)


def on_judgement_withdrawn(*, judgement: Judgement, now: datetime) -> None:
    attempt = judgement.attempt
    learner = attempt.exercise.session.owner
    if not learner.has_joined_class:
        return
    keys = CopiedItem.objects.filter(item__cards=judgement.card_id).values("key")
    # A test stands as it was marked.
    work = work_of(learner).exclude(assignment__goal="test")
    answers = MarkedAnswer.objects.filter(work__in=work, attempt=attempt.uuid, key__in=keys)
    for answer in answers.select_related("work__assignment"):
        answer.delete()
        recount(answer.work.assignment, Work.objects.filter(pk=answer.work_id))


def _as_marked(judgement: Judgement) -> Judgement | None:
    if judgement.method in MARKED or judgement.attempt.skipped:
        return judgement
    earlier = judgement.attempt.judgements.filter(card=judgement.card_id, method__in=MARKED)
    return earlier.order_by("id").last()


def _record(work: Work, taken: CopiedItem, marked: Judgement, latest: Judgement) -> None:
    attempt, item = latest.attempt, latest.card.item
    parts = attempt.feedback.get("parts", {})
    given = str(parts.get(str(latest.card.uuid), attempt.feedback).get("given", ""))
    verdict = marked.verdict
    if latest.verdict == Verdict.WRONG:
        verdict = Verdict.WRONG
    elif verdict == Verdict.CORRECT and (
        attempt.hint_used or _is_own_answer(given, item, taken.key)
    ):
        verdict = Verdict.CLOSE
    others = taken.copy.taken.filter(item=marked.mistaken_for_id or 0)
    other = others.values_list("key", flat=True).first() if marked.mistaken_for_id else None
    # An option may have come from a deck of the pupil's own.
    is_private = "choice" in attempt.response and not other and given not in item.choices
    fields = {
        "verdict": verdict,
        "given": "" if verdict == Verdict.CORRECT or is_private else given[:MAX_ANSWER_KEPT],
        "mistaken_for": other,
        "day": attempt.exercise.session.owner.study_day(attempt.answered_at),
    }
    work.answers.update_or_create(attempt=attempt.uuid, key=taken.key, defaults=fields)
    recount(work.assignment, Work.objects.filter(pk=work.pk))


def _is_own_answer(given: str, item: Item, key: UUID) -> bool:
    """One that the pupil has told the card to accept, and the teacher has not."""

    def accepted_by(each: Item) -> set[str]:
        return {text.casefold() for text in (*each.accepted, *each.accepted_fronts)}

    if given.casefold() not in accepted_by(item):
        return False
    original = Item.objects.filter(uuid=key).first()
    return original is None or given.casefold() not in accepted_by(original)
