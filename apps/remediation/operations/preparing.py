from dataclasses import asdict, replace

from django.db import transaction

from apps.memory.seeds import seed_of

from ..cases import case_of
from ..causes import Cause
from ..coaching import Coaching
from ..models import Intervention
from ..treatments import TREATMENTS
from ..treatments.case import NO_COACHING


@transaction.atomic
def prepare_steps(*, intervention: Intervention, coaching: Coaching = NO_COACHING) -> None:
    """Once only: a model's late reply does not change practice that went ahead without it."""
    if Intervention.objects.get(pk=intervention.pk).steps:
        return
    case = replace(
        case_of(intervention.episode, seed=seed_of(intervention.uuid)), coaching=coaching
    )
    cause = Cause(intervention.cause)
    if cause == Cause.MIXED_UP and case.rival is None:  # The other item was deleted meanwhile.
        cause = Cause.FORGOT
    intervention.steps = [asdict(step) for step in TREATMENTS[cause](case)]
    if coaching is NO_COACHING:
        intervention.run = None
    intervention.save(update_fields=["steps", "run"])
