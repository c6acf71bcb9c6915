from apps.content.models import BinEntry

from ..models import Exercise
from ..registry import exercise_types

EXERCISES_PER_BATCH = 1000


def on_destroy(*, entry: BinEntry) -> bool:
    """An exercise that was about destroyed cards alone is their history, and goes with them."""
    kept = [name for name, each in exercise_types().items() if each.outlives_its_cards]
    spent = Exercise.objects.filter(
        session__owner=entry.owner_id, card=None, attempt__judgements=None
    ).exclude(type__in=kept, attempt__isnull=False)
    batch = list(spent.values_list("id", flat=True)[:EXERCISES_PER_BATCH])
    Exercise.objects.filter(id__in=batch).only("id").delete()
    return len(batch) == EXERCISES_PER_BATCH
