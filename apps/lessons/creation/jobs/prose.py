"""Tidbits from prose, a piece at a time. Each piece's take the place of those found by rule."""

import math
from datetime import datetime

from pydantic import BaseModel

from apps.content.search import fold
from apps.lessons.models import Draft, Goal
from apps.lessons.reading.model_quotes import find_model_quote
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import Entries

from ..editing import with_tidbits
from ..portions import portions
from ..stages import awaiting, enter
from .replies import PROMPTS, TOKENS_PER_IDEA, Idea, Wording, add_idea

PIECE_LENGTH = 8000
USUAL_MOST_PIECES = 30
TIDBITS_A_PIECE = 12
# A small model gets a book in hundreds of pieces, which then give fewer each.
TIDBITS_A_BOOK = 480
CONCEPTS_RECALLED = 200
TOKENS_FOR_CONCEPTS = 200
# An idea and its quote.
TOKENS_PER_TIDBIT = TOKENS_PER_IDEA + 25


class Piece(BaseModel):
    title: str
    goal: str
    text: str
    known_concepts: list[str]
    at_most: int


class QuotedIdea(Idea):
    quote: Wording


class QuotedIdeas(BaseModel):
    tidbits: Entries[QuotedIdea]


def begin(draft: Draft, now: datetime, *, seen: str) -> None:
    """A book gets longer pieces if the model has room, to spare the day's allowance of runs.

    After an edit of the text, the model is not asked again about what it has `seen`.
    """
    size = max(PIECE_LENGTH, len(draft.text) // USUAL_MOST_PIECES)
    if not any(tidbit.run_id for tidbit in draft.content.tidbits):
        seen = ""
    room = WRITE_TIDBITS.room_beside(_piece(draft, "", known=[])) - TOKENS_FOR_CONCEPTS
    pieces = portions(draft.text, size=size, tokens=room)
    draft.pieces = [(piece.start, piece.end) for piece in pieces if piece.text not in seen]
    _ask_for_next(draft, now)


def _ask_for_next(draft: Draft, now: datetime) -> None:
    if draft.pieces_done == len(draft.pieces):
        enter(draft, Draft.Stage.PREVIEW, now=now)
        return
    start, end = draft.pieces[draft.pieces_done]
    latest_first = [t.concept for t in reversed(draft.content.tidbits) if t.run_id]
    piece = _piece(draft, draft.text[start:end], known=latest_first[:CONCEPTS_RECALLED])
    run = start_run(job=WRITE_TIDBITS, data=piece, owner=draft.owner, now=now)
    enter(draft, Draft.Stage.WRITING, now=now, run=run)


def _piece(draft: Draft, text: str, *, known: list[str]) -> Piece:
    return Piece(
        title=draft.content.title,
        goal=Goal(draft.tuning["goal"]).label,
        text=text,
        known_concepts=known,
        at_most=_tidbits_a_piece(draft),
    )


def _tidbits_a_piece(draft: Draft) -> int:
    return min(TIDBITS_A_PIECE, math.ceil(TIDBITS_A_BOOK / max(1, len(draft.pieces))))


def limit_ideas(piece: Piece, schema: ReplySchema) -> None:
    schema.count("tidbits", most=piece.at_most)


def check_quotes(piece: Piece, output: QuotedIdeas) -> QuotedIdeas:
    """A false quote costs only its own tidbit, which `keep_tidbits` counts for the learner."""
    quotes = (find_model_quote(piece.text, idea.quote) for idea in output.tidbits)
    if output.tidbits and not any(quotes):
        raise InvalidReply("No quote is in `text`. Copy each one exactly.")
    return output


def keep_tidbits(run: GenerationRun, output: QuotedIdeas) -> None:
    if (draft := awaiting(run)) is None:
        return
    start, end = draft.pieces[draft.pieces_done]
    content, text = draft.content, draft.text[start:end]
    written = {fold(tidbit.concept): tidbit for tidbit in content.tidbits if tidbit.run_id}
    before = len(written)
    for idea in output.tidbits[: 2 * _tidbits_a_piece(draft)]:
        if quote := find_model_quote(text, idea.quote):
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
    narrow=limit_ideas,
    check=check_quotes,
    on_success=keep_tidbits,
    reply_tokens=TIDBITS_A_PIECE * TOKENS_PER_TIDBIT,
    expendable=("known_concepts",),
)
