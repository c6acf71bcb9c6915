"""The way from a package to the function that saves it."""

from datetime import datetime
from uuid import UUID

from pydantic import BaseModel

from apps.accounts.long_transactions import Steps
from apps.accounts.models import Learner
from apps.leitner.operations import change_settings

from ...hiding.rows import HiddenRows
from ...outcomes import Progress, Report, Save, share_of
from ..reading.archive import Archive
from .decks import Destinations
from .plan import Plan
from .planning import plan_import
from .saving import save_plan

READ_BY = 0.6
FILES_SAVED_BY = 0.8


class PackageOptions(BaseModel):
    deck: UUID | None = None
    deck_name: str = ""
    daily_limit: int | None = None


def prepare_archive(
    owner: Learner, archive: Archive, options: PackageOptions, progress: Progress
) -> Save:
    """A package is read as it is saved, since its history is too large to keep in between."""

    def save(hidden: HiddenRows, now: datetime) -> Steps[Report]:
        plan = plan_import(
            hidden=hidden,
            archive=archive,
            destinations=Destinations(owner, chosen=options.deck, chosen_name=options.deck_name),
            now=now,
            progress=share_of(progress, 0, READ_BY),
        )
        plan.new_files = hidden.save_media(
            plan.media.to_save(plan.files), share_of(progress, READ_BY, FILES_SAVED_BY)
        )
        return _save_with_limit(plan, options.daily_limit, now)

    return save


def _save_with_limit(plan: Plan, daily_limit: int | None, now: datetime) -> Steps[Report]:
    if daily_limit:
        change_settings(learner=plan.owner, daily_limit=daily_limit)
        plan.notices.append(f"Your daily limit is now {daily_limit:,} reviews.")
    elif plan.fitting_limit:
        plan.notices.append(
            f"A daily limit of {plan.fitting_limit:,} reviews would fit this history. "
            "You can set it in Settings."
        )
    return (yield from save_plan(plan, now))
