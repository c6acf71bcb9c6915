"""Making and superseding judgements, with the reviews that follow from them."""

from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.conf import settings

from apps.accounts.hooks import notify
from apps.accounts.locking import learner_lock
from apps.memory.models import Card
from apps.memory.operations.reviews import amend_review, record_review
from apps.memory.schedulers import Signal

from ..grading import Grade, Ruling, overall_score, overall_verdict, rating_for, signal_for
from ..models import Attempt, Judgement, Method, Verdict
from ..registry import exercise_types


def record_grade(
    *,
    attempt: Attempt,
    grade: Grade,
    now: datetime,
    answer_id: UUID | None = None,
    held: Card | None = None,
) -> None:
    """Saves the attempt with its grade. A ruling on a card supersedes the one before.

    `held` is as in `record_review`.
    """
    standing = {each.card_id: each for each in attempt.standing_judgements} if attempt.pk else {}
    # A request reads the clock before it waits for the lock, and the log takes the latest word.
    now = max([now, *(each.made_at for each in standing.values())])
    rulings = _on_existing_cards(attempt, grade)
    verdicts = {card_id: Verdict(each.verdict) for card_id, each in standing.items()}
    verdicts |= {card_id: ruling.verdict for card_id, ruling in rulings.items()}

    attempt.verdict = overall_verdict(list(verdicts.values()))
    attempt.signal = _signal(attempt, attempt.verdict)
    attempt.score = overall_score(list(verdicts.values())) if grade.score is None else grade.score
    attempt.feedback |= grade.feedback
    attempt.save()

    rows = list(verdicts)
    for card_id in sorted(rulings):
        earlier = standing.get(card_id)
        if earlier:
            _supersede(earlier, now)
        ruling = rulings[card_id]
        sequence = earlier.review_sequence if earlier else None
        own = held if held and held.pk == card_id else None
        judgement = Judgement.objects.create(
            attempt=attempt,
            card_id=card_id,
            row=earlier.row if earlier else rows.index(card_id),
            verdict=ruling.verdict,
            signal=_signal(attempt, ruling.verdict),
            reason=ruling.reason,
            method=grade.method,
            run=grade.run,
            mistaken_for_id=ruling.mistaken_for_id,
            review_sequence=_log(attempt, ruling, sequence, now, answer_id, own),
            made_at=now,
        )
        notify(settings.ON_JUDGEMENT_MADE, judgement=judgement, now=now)


def regrade(*, attempt: Attempt, grade: Grade, now: datetime) -> None:
    """Grades a saved attempt again, or for the first time. An undone one stays undone."""
    with learner_lock(attempt.exercise.session.owner_id):
        attempt.refresh_from_db(fields=["undone", "feedback"])
        if not attempt.undone:
            record_grade(attempt=attempt, grade=grade, now=now)


def settle_ungraded(*, attempt: Attempt, grade: Grade, now: datetime) -> None:
    """Takes a grade that was waited for. A row the learner has graded meanwhile stays theirs."""
    with learner_lock(attempt.exercise.session.owner_id):
        standing = list(attempt.standing_judgements)
        waiting = {each.card_id for each in standing if each.verdict == Verdict.UNGRADED}
        rulings = [ruling for ruling in grade.rulings if ruling.card_id in waiting]
        score = grade.score if len(waiting) == len(standing) else None
        if rulings:
            regrade(attempt=attempt, grade=replace(grade, rulings=rulings, score=score), now=now)


def overturn(*, judgement: Judgement, verdict: Verdict, now: datetime) -> None:
    """The learner's own verdict on a card. A second tap on the same button does nothing."""
    with learner_lock(judgement.attempt.exercise.session.owner_id):
        judgement.refresh_from_db(fields=["superseded"])
        if judgement.superseded or judgement.verdict == verdict:
            return
        method = Method.SELF if judgement.verdict == Verdict.UNGRADED else Method.OVERTURNED
        grade = Grade([Ruling(judgement.card_id, verdict)], method)
        regrade(attempt=judgement.attempt, grade=grade, now=now)


def withdraw(*, attempt: Attempt, now: datetime) -> None:
    """Leaves every card as if the answer had never been given."""
    for judgement in attempt.standing_judgements.order_by("card"):
        _supersede(judgement, now)
        ruling = Ruling(judgement.card_id, Verdict.NOT_TESTED)
        _log(attempt, ruling, judgement.review_sequence, max(now, judgement.made_at))


def _on_existing_cards(attempt: Attempt, grade: Grade) -> dict[int, Ruling]:
    """An exercise outlives the cards that it names, when those are emptied from the bin."""
    exercise = attempt.exercise
    others = {ruling.card_id for ruling in grade.rulings} - {exercise.card_id}
    found = Card.with_bin.filter(id__in=others, owner=exercise.session.owner_id) if others else []
    existing = {exercise.card_id, *(card.pk for card in found)}
    return {ruling.card_id: ruling for ruling in grade.rulings if ruling.card_id in existing}


def _supersede(judgement: Judgement, now: datetime) -> None:
    judgement.superseded = True
    judgement.save(update_fields=["superseded"])
    notify(settings.ON_JUDGEMENT_WITHDRAWN, judgement=judgement, now=now)


def _signal(attempt: Attempt, verdict: Verdict) -> Signal:
    slow_seconds = exercise_types()[attempt.exercise.type].slow_seconds(attempt.exercise)
    return signal_for(verdict, attempt, slow_seconds=slow_seconds)


def _log(
    attempt: Attempt,
    ruling: Ruling,
    sequence: int | None,
    now: datetime,
    answer_id: UUID | None = None,
    held: Card | None = None,
) -> int | None:
    """Writes the ruling into its card's log, amending the review that an earlier one made."""
    session = attempt.exercise.session
    rating = ruling.rating or rating_for(ruling.verdict, hint_used=attempt.hint_used)
    signal = _signal(attempt, ruling.verdict)
    if sequence is not None:
        amend_review(
            learner=session.owner,
            card_id=ruling.card_id,
            sequence=sequence,
            rating=rating,
            signal=signal,
            now=now,
        )
        return sequence
    if rating is None or not session.moves_cards:
        return None
    return record_review(
        learner=session.owner,
        card_id=ruling.card_id,
        rating=rating,
        signal=signal,
        latency_ms=attempt.latency_ms,
        now=attempt.answered_at,
        answer=answer_id,
        held=held,
    ).sequence
