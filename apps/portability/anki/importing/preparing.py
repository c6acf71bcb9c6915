"""The way from a package to the function that saves it."""

from dataclasses import replace
from datetime import datetime

from apps.accounts.long_transactions import Steps
from apps.accounts.models import Learner

from ...hiding.rows import HiddenRows
from ...outcomes import Progress, Report, Save, share_of
from ..reading.archive import Archive
from .options import PackageOptions
from .plan import Plan
from .planning import plan_import
from .saving import save_plan
from .settings import settings_kept

READ_BY = 0.6
FILES_SAVED_BY = 0.8


def prepare_archive(
    owner: Learner, archive: Archive, options: PackageOptions, progress: Progress
) -> Save:
    """A package is read as it is saved, since its history is too large to keep in between."""

    def save(hidden: HiddenRows, now: datetime) -> Steps[Report]:
        plan = plan_import(
            hidden=hidden,
            archive=archive,
            options=options,
            now=now,
            progress=share_of(progress, 0, READ_BY),
        )
        plan.new_files = hidden.save_media(
            plan.media.to_save(plan.files), share_of(progress, READ_BY, FILES_SAVED_BY)
        )
        return _save_with_settings(plan, options.daily_limit, now)

    return save


def _save_with_settings(plan: Plan, daily_limit: int | None, now: datetime) -> Steps[Report]:
    settings, words = settings_kept(plan, plan.destinations.to_save())
    if words:
        plan.notices.append(f"Kept from Anki: {words}.")
    if daily_limit and daily_limit > settings.daily_limit:
        settings = replace(settings, daily_limit=daily_limit)
        plan.notices.append(f"Your daily limit is now {daily_limit:,} reviews.")
    elif plan.fitting_limit and plan.fitting_limit > settings.daily_limit:
        plan.notices.append(
            f"A daily limit of {plan.fitting_limit:,} reviews would fit this history. "
            "You can set it in Settings."
        )
    settings.save(plan.owner)
    return (yield from save_plan(plan, now))
