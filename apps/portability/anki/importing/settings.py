"""What someone who moves in keeps of Anki's options."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite, log
from typing import TYPE_CHECKING, Any

from django.utils.text import get_text_list
from fsrs.scheduler import LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

from apps.accounts.models import Learner
from apps.leitner.models import MAX_DAILY_CARDS, settings_of
from apps.leitner.operations import change_settings
from apps.memory.queries import learner_options
from apps.memory.schedulers import FSRS
from apps.memory.schedulers.fsrs import MAX_RETENTION, MIN_RETENTION

from ..reading.presets import Preset

if TYPE_CHECKING:
    from .decks import Destination
    from .plan import Plan

FSRS_4, FSRS_5, FSRS_6 = 17, 19, 21
"""How many parameters each has."""
LIMITS = ("new_per_day", "reviews_per_day")


def deck_limits(preset: Preset | None, above: Preset | None) -> dict[str, Any]:
    """A limit that the deck above it has too covers it already."""
    limits = {name: getattr(preset, name, None) for name in LIMITS}
    return {
        name: min(limit, MAX_DAILY_CARDS)
        for name, limit in limits.items()
        if limit is not None and limit != getattr(above, name, None)
    }


def fsrs_options(preset: Preset | None, retention: float | None) -> dict[str, Any]:
    """`retention` is a card's, for a package that has no presets."""
    options: dict[str, Any] = {}
    if retention := (preset and preset.retention) or retention:
        options["retention"] = round(min(max(retention, MIN_RETENTION), MAX_RETENTION), 2)
    if parameters := preset and as_fsrs_6(preset.parameters):
        options["parameters"] = parameters
    return options


def as_fsrs_6(parameters: Sequence[float]) -> list[float]:
    """Earlier versions' are converted by the formulas that FSRS gives. Empty if they are none."""
    values = list(parameters)
    if len(values) not in (FSRS_4, FSRS_5, FSRS_6) or not all(map(isfinite, values)):
        return []
    if len(values) == FSRS_4:
        start, slope = values[4], max(values[5], 0)
        values[4:7] = start + 2 * slope, log(3 * slope + 1) / 3, values[6] + 0.5
        values += [0.0, 0.0]
    if len(values) == FSRS_5:
        values += [0.0, 0.5]
    bounded = zip(values, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS, strict=True)
    return [min(max(round(value, 4), low), high) for value, low, high in bounded]


@dataclass(frozen=True)
class LearnerSettings:
    """They are set by the first package that brings history, and are the learner's from then on."""

    daily_limit: int = 0
    """Zero where the learner's own is high enough."""
    four_buttons: bool = False
    parameters: Sequence[float] = ()

    @classmethod
    def of(cls, owner: Learner, new_decks: Sequence["Destination"]) -> "LearnerSettings":
        kept = [(each, each.preset) for each in new_decks if each.preset]
        if not kept:
            return cls()
        tops = (preset for each, preset in kept if not (each.parent and each.parent.is_new))
        limit = min(sum(preset.reviews_per_day or 0 for preset in tops), MAX_DAILY_CARDS)
        _, main = max(kept, key=lambda pair: (bool(pair[1].parameters), pair[0].size))
        own = settings_of(owner)
        has_fitted = "parameters" in learner_options(owner, FSRS.name)
        return cls(
            daily_limit=limit if limit > own.daily_limit else 0,
            four_buttons=not own.four_buttons,
            parameters=() if has_fitted else as_fsrs_6(main.parameters),
        )

    def save(self, owner: Learner) -> None:
        """Call it under the lock."""
        if self.daily_limit:
            change_settings(learner=owner, daily_limit=self.daily_limit)
        if self.four_buttons:
            change_settings(learner=owner, four_buttons=True)
        if self.parameters:  # For decks made from now on, and as what a fit here has to beat.
            options = learner_options(owner, FSRS.name) | {"parameters": list(self.parameters)}
            owner.scheduler_defaults.update_or_create(
                scheduler_name=FSRS.name, defaults={"options": options}
            )


def settings_kept(plan: "Plan", decks: Sequence["Destination"]) -> tuple[LearnerSettings, str]:
    """With all that is kept in words, if any of these decks is new."""
    new = [each for each in decks if each.is_new]
    settings = LearnerSettings() if plan.has_moved_in else LearnerSettings.of(plan.owner, new)
    return settings, get_text_list(list(_in_words(settings, new)), "and")


def _in_words(settings: LearnerSettings, new_decks: Sequence["Destination"]) -> Iterator[str]:
    presets = [each.preset for each in new_decks if each.preset]
    if any(deck_limits(preset, None) for preset in presets):
        yield "each deck’s daily limits"
    if any(preset.retention for preset in presets):
        yield "desired retention"
    if any(as_fsrs_6(preset.parameters) for preset in presets):
        yield "FSRS parameters"
    if settings.daily_limit:
        yield f"{settings.daily_limit:,} reviews a day in all"
    if settings.four_buttons:
        yield "four answer buttons"
