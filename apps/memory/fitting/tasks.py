"""The job that fits. It is queued by name, so only a worker ever imports this module."""

from collections.abc import Sequence

import fsrs_rs_python as optimiser
from django.utils import timezone
from fsrs.scheduler import LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner

from ..models import Fit
from ..operations.policies import set_learner_options
from ..queries import learner_options
from ..schedulers import FSRS
from .histories import History, histories_of
from .scoring import first_day_held_back, log_loss
from .status import has_enough_new_history, memory_tests


def fit_learner(learner_id: int) -> None:
    learner = Learner.objects.filter(pk=learner_id).first()
    if learner is None or not has_enough_new_history(learner):
        return
    tests = memory_tests(learner).count()
    current = FSRS(**learner_options(learner, FSRS.name)).parameters
    better = better_parameters(histories_of(learner), current)
    now = timezone.now()
    if better:
        set_learner_options(learner=learner, scheduler=FSRS.name, now=now, parameters=better)
    outcome = {"tried_on": learner.study_date(now), "tests": tests, "accepted": bool(better)}
    with learner_lock(learner_id):
        Fit.objects.update_or_create(owner=learner, defaults=outcome)


def better_parameters(histories: Sequence[History], current: Sequence[float]) -> list[float] | None:
    """Parameters fitted to earlier reviews, if they beat the current ones on the later reviews."""
    since = first_day_held_back(histories)
    if since is None or not (fitted := fitted_parameters(histories, before=since)):
        return None
    is_better = log_loss(fitted, histories, since=since) < log_loss(current, histories, since=since)
    return fitted if is_better else None


def fitted_parameters(histories: Sequence[History], *, before: int) -> list[float]:
    """Empty if the library can make nothing of the reviews before that day."""
    examples = []
    for history in histories:
        reviews, last_day = [], history[0].day
        for review in (review for review in history if review.day < before):
            reviews.append(optimiser.FSRSReview(review.rating, review.day - last_day))
            if review.day > last_day:
                examples.append((review.day, optimiser.FSRSItem(reviews)))
            last_day = review.day
    # The library gives more weight to the examples that come last.
    examples.sort(key=lambda example: example[0])
    model = optimiser.FSRS(optimiser.DEFAULT_PARAMETERS)
    fitted = model.compute_parameters([item for _, item in examples])
    # It works in single precision, so a value at a bound can lie just outside it.
    return [
        min(max(round(value, 4), low), high)
        for value, low, high in zip(
            fitted, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=False
        )
    ]
