"""The shapes that several jobs' replies share."""

from pathlib import Path
from typing import Annotated
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, Field, OnErrorOmit

from apps.content.limits import MAX_TAG_LENGTH
from apps.content.search import fold
from apps.llm.tidying import NULL_IS_EMPTY

from ..values import Range, TidbitDraft

PROMPTS = Path(__file__).parents[1] / "prompts"
MAX_WORDING_LENGTH = 2000
TAGS_KEPT = 3
TOKENS_PER_IDEA = 100


def _wording(text: str) -> str:
    text = " ".join(text.replace("\x00", "").split())
    if not 0 < len(text) <= MAX_WORDING_LENGTH:
        raise ValueError(f"must have from 1 to {MAX_WORDING_LENGTH} characters")
    return text


Wording = Annotated[str, AfterValidator(_wording)]


class Idea(BaseModel):
    concept: Wording
    definition: Wording
    tags: Annotated[list[OnErrorOmit[Wording]], NULL_IS_EMPTY] = []
    difficulty: int = Field(3, description="From 1, the easiest, to 5.")
    depends_on: Annotated[list[OnErrorOmit[str]], NULL_IS_EMPTY] = Field(
        [], description="Earlier concepts needed to understand this one."
    )


def add_idea(
    known: dict[str, TidbitDraft], idea: Idea, *, run_id: int, spans: tuple[Range, ...] = ()
) -> None:
    """`known` is keyed by folded concept. A concept is taught once."""
    needed = (known[key].origin for key in map(fold, idea.depends_on) if key in known)
    tidbit = TidbitDraft(
        origin=uuid4().hex,
        concept=idea.concept,
        definition=idea.definition,
        spans=spans,
        depends_on=tuple(needed),
        tags=tuple(tag[:MAX_TAG_LENGTH] for tag in idea.tags[:TAGS_KEPT]),
        difficulty=min(5, max(1, idea.difficulty)),
        by_model=True,
        run_id=run_id,
    )
    known.setdefault(fold(idea.concept), tidbit)
