from django.db import models

from apps.practice.models import Exercise


class ExerciseState(models.Model):
    """What has happened in an exercise before its answer, which a reload must not undo."""

    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="+")
    hint_shown = models.BooleanField(default=False)
    clock_started_at = models.DateTimeField(null=True, blank=True)
    lines_revealed = models.PositiveIntegerField(default=0)
    missed_lines = models.TextField(blank=True, help_text="Their numbers, with spaces between.")

    def __str__(self) -> str:
        return f"State of exercise {self.exercise_id}"
