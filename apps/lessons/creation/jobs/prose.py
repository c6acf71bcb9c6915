"""Tidbits from prose, a piece at a time. Each piece's take the place of those found by rule."""

from datetime import datetime

from pydantic import BaseModel

from apps.content.search import fold
from apps.lessons.models import Draft, Goal
from apps.lessons.reading.quotes import find_quote, pieces
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run

from ..editing import with_tidbits
from ..stages import awaiting, enter
from .replies import PROMPTS, Idea, Wording, add_idea

PIECE_LENGTH = 8000
USUAL_MOST_PIECES = 30
TIDBITS_A_PIECE = 12
CONCEPTS_RECALLED = 200


class Piece(BaseModel):
    title: str
    goal: str
    text: str
    known_concepts: list[str]
    at_most: int


class QuotedIdea(Idea):
    quote: Wording


class QuotedIdeas(BaseModel):
    tidbits: list[QuotedIdea]


def begin(draft: Draft, now: datetime, *, seen: str) -> None:
    """A book gets longer pieces, so that it does not use up a day's allowance of runs.

    After an edit of the text, the model is not asked again about what it has `seen`.
    """
    size = max(PIECE_LENGTH, len(draft.text) // USUAL_MOST_PIECES)
    if not any(tidbit.run_id for tidbit in draft.content.tidbits):
        seen = ""
    draft.pieces = [(p.start, p.end) for p in pieces(draft.text, size) if p.text not in seen]
    _ask_for_next(draft, now)


def _ask_for_next(draft: Draft, now: datetime) -> None:
    if draft.pieces_done == len(draft.pieces):
        enter(draft, Draft.Stage.PREVIEW, now=now)
        return
    start, end = draft.pieces[draft.pieces_done]
    content = draft.content
    piece = Piece(
        title=content.title,
        goal=Goal(draft.tuning["goal"]).label,
        text=draft.text[start:end],
        known_concepts=[t.concept for t in content.tidbits if t.run_id][-CONCEPTS_RECALLED:],
        at_most=TIDBITS_A_PIECE,
    )
    run = start_run(job=WRITE_TIDBITS, data=piece, owner=draft.owner, now=now)
    enter(draft, Draft.Stage.WRITING, now=now, run=run)


def check_quotes(piece: Piece, output: QuotedIdeas) -> None:
    """A few false quotes cost only their own tidbits. If most are false, the model tries again."""
    false = [idea.concept for idea in output.tidbits if not find_quote(piece.text, idea.quote)]
    if 2 * len(false) > len(output.tidbits):
        raise InvalidReply(f"Copy each quote exactly from `text`. Not found: {', '.join(false)}.")


def keep_tidbits(run: GenerationRun, output: QuotedIdeas) -> None:
    if (draft := awaiting(run)) is None:
        return
    start, end = draft.pieces[draft.pieces_done]
    content, text = draft.content, draft.text[start:end]
    written = {fold(tidbit.concept): tidbit for tidbit in content.tidbits if tidbit.run_id}
    before = len(written)
    for idea in output.tidbits[: 2 * TIDBITS_A_PIECE]:
        if quote := find_quote(text, idea.quote):
            spans = ((start + quote.start, start + quote.end),)
            add_idea(written, idea, run_id=run.pk, spans=spans)
        else:
            draft.refused += 1
    by_rule = [tidbit for tidbit in content.tidbits if not tidbit.run_id]
    if len(written) > before:
        by_rule = [t for t in by_rule if t.by_hand or not start <= t.spans[0][0] < end]
    draft.content = with_tidbits(content, (*written.values(), *by_rule))
    draft.pieces_done += 1
    assert run.finished_at
    _ask_for_next(draft, run.finished_at)


WRITE_TIDBITS = PromptJob(
    prompt=PROMPTS / "lesson_tidbits.md",
    input_type=Piece,
    output_type=QuotedIdeas,
    check=check_quotes,
    on_success=keep_tidbits,
)
