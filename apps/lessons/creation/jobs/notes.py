"""Notes on the meaning of a poem's lines. The model never changes a line."""

from dataclasses import replace
from datetime import datetime

from pydantic import BaseModel

from apps.lessons.models import Draft
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run

from ..stages import awaiting, enter
from .replies import PROMPTS, Wording

LINES_A_PIECE = 40


class Line(BaseModel):
    number: int
    text: str


class Verses(BaseModel):
    title: str
    author: str
    lines: list[Line]


class Note(BaseModel):
    number: int
    meaning: Wording


class Notes(BaseModel):
    notes: list[Note]


def begin(draft: Draft, now: datetime) -> None:
    lines = draft.content.tidbits
    ranges = [(first, first + LINES_A_PIECE) for first in range(0, len(lines), LINES_A_PIECE)]
    dropped = set(draft.dropped)
    needs_note = [not line.notes and line.origin not in dropped for line in lines]
    draft.pieces = [(first, end) for first, end in ranges if any(needs_note[first:end])]
    _ask_for_next(draft, now)


def _ask_for_next(draft: Draft, now: datetime) -> None:
    if draft.pieces_done == len(draft.pieces):
        enter(draft, Draft.Stage.PREVIEW, now=now)
        return
    first, end = draft.pieces[draft.pieces_done]
    poem = draft.content
    numbered = enumerate(poem.tidbits[first:end], first + 1)
    lines = [Line(number=number, text=line.definition) for number, line in numbered]
    verses = Verses(title=poem.title, author=poem.author, lines=lines)
    run = start_run(job=WRITE_NOTES, data=verses, owner=draft.owner, now=now)
    enter(draft, Draft.Stage.WRITING, now=now, run=run)


def check_numbers(verses: Verses, output: Notes) -> None:
    """A reply that skips or invents a number may have put every note beside the wrong line."""
    if sorted(note.number for note in output.notes) != [line.number for line in verses.lines]:
        raise InvalidReply("Give exactly one note for each line, under that line's `number`.")


def keep_notes(run: GenerationRun, output: Notes) -> None:
    if (draft := awaiting(run)) is None:
        return
    poem = draft.content
    lines = list(poem.tidbits)
    for note in output.notes:
        if not (line := lines[note.number - 1]).notes:
            lines[note.number - 1] = replace(line, notes=note.meaning, by_model=True, run_id=run.pk)
    draft.content = replace(poem, tidbits=tuple(lines))
    draft.pieces_done += 1
    assert run.finished_at
    _ask_for_next(draft, run.finished_at)


WRITE_NOTES = PromptJob(
    prompt=PROMPTS / "poem_notes.md",
    input_type=Verses,
    output_type=Notes,
    check=check_numbers,
    on_success=keep_notes,
)
