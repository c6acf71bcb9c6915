"""The shape of the file. The plain format is the same shape with fewer keys and no version."""

from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from apps.content.drafts import ItemDraft
from apps.content.models import Deck, Direction
from apps.memory.schedulers import Fibonacci
from apps.memory.schedulers.fibonacci import TOP_LEVEL
from apps.memory.schedulers.fsrs import MAX_RETENTION, MIN_RETENTION

from .states import known_scheduler, usable_state
from .values import Answers, Language, Name, Plausible, Reading, Tags, Text, When

FORMAT = "mnemo-deck"
VERSION = 1
MAX_ERROR_COUNT = 1_000_000
MAX_SUBDECKS = 5000

SchedulerName = Annotated[str, AfterValidator(known_scheduler)]
Level = Annotated[int, Field(ge=0, le=TOP_LEVEL)]


class Part(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value not in (None, "")}


class CardProgress(Part):
    scheduler: SchedulerName
    state: dict[str, Any] | None = None
    suspended: bool = False
    changed_at: Annotated[AwareDatetime, Plausible] | None = None

    @model_validator(mode="after")
    def _state_suits_its_scheduler(self) -> Self:
        if self.state is not None:
            self.state = usable_state(self.scheduler, self.state)
        return self


class Entry(Part):
    uuid: UUID | None = None
    source: Text
    target: Text
    accepted_answers: Answers = ()
    accepted_sources: Answers = ()
    reading: Reading = ""
    notes: Text = ""
    hooks: Text = ""
    tags: Tags = ()
    decks: tuple[Name, ...] = ()
    """Those of the file's subdecks that hold it. An empty name is the deck itself."""
    progress: dict[Direction, CardProgress] = {}

    # The plain format's progress.
    source_level: Level = 0
    target_level: Level = 0
    source_next_review: When | None = None
    target_next_review: When | None = None
    error_count: Annotated[int, Field(ge=0, le=MAX_ERROR_COUNT)] = 0

    @model_validator(mode="after")
    def _has_both_sides(self) -> Self:
        if not (self.source and self.target):
            raise ValueError("it needs a source and a target")
        return self

    @property
    def draft(self) -> ItemDraft:
        return ItemDraft(
            front=self.source,
            back=self.target,
            reading=self.reading,
            accepted=tuple(filter(None, self.accepted_answers)),
            accepted_fronts=tuple(filter(None, self.accepted_sources)),
            notes=self.notes,
            hooks=self.hooks,
            tags=self.tags,
        )


class Heading(Part):
    """All of the file but its entries, which are read one by one."""

    format: str = FORMAT
    version: int = VERSION
    uuid: UUID | None = None
    name: Name = ""
    main_language: Language = ""
    target_language: Language = ""
    asks: Deck.Asks = Deck.Asks.BOTH
    ask_by: Deck.AskBy = Deck.AskBy.TYPED
    strict_accents: bool = False
    strict_typos: bool = False
    scheduler: SchedulerName = Fibonacci.name
    retention: Annotated[float, Field(ge=MIN_RETENTION, le=MAX_RETENTION)] | None = None


class Subdecks(Part):
    subdecks: Annotated[list[Heading], Field(max_length=MAX_SUBDECKS)] = []
    """Each is named by its path from the deck."""
