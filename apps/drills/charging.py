"""Which rows pay for a wrong sentence in which the judge has called no row wrong."""

from collections.abc import Sequence
from dataclasses import replace

from apps.practice.grading import Ruling
from apps.practice.models import Attempt, Verdict

AS_A_WHOLE = "The sentence as a whole is wrong."
BLAMED_IN_ORDER = (Verdict.CLOSE, Verdict.UNGRADED, Verdict.CORRECT, Verdict.NOT_TESTED)


def charged(attempt: Attempt, rulings: Sequence[Ruling]) -> Sequence[Ruling]:
    """For a wrong sentence. Its close rows become wrong or, with none, its likeliest row does."""
    kept = attempt.standing_judgements.exclude(card__in=[each.card_id for each in rulings])
    is_charged = any(each.verdict == Verdict.WRONG for each in rulings)
    if not rulings or is_charged or kept.filter(verdict=Verdict.WRONG).exists():
        return rulings
    likeliest = min(rulings, key=lambda each: BLAMED_IN_ORDER.index(each.verdict))

    def charge(ruling: Ruling) -> Ruling:
        if ruling.verdict == Verdict.CLOSE:
            return replace(ruling, verdict=Verdict.WRONG)
        if ruling is likeliest:
            return replace(ruling, verdict=Verdict.WRONG, reason=AS_A_WHOLE)
        return ruling

    return [charge(each) for each in rulings]
