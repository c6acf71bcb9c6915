from uuid import UUID

from pydantic import BaseModel


class PackageOptions(BaseModel):
    deck: UUID | None = None
    deck_name: str = ""
    daily_limit: int | None = None
    with_deleted: bool = False
    """Notes that the learner has deleted are imported afresh."""
    without_settings: bool = False
    """Anki's limits and FSRS options are left behind."""
