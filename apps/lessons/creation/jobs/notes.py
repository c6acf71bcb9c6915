"""Notes on the meaning of a poem's lines. The model never changes a line."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

from pydantic import BaseModel

from apps.lessons.models import Draft
from apps.llm.failures import InvalidReply
from apps.llm.jobs import PromptJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_run
from apps.llm.schemas import ReplySchema
from apps.llm.tidying import Entries

from ..portions import tokens_as_sent
from ..stages import awaiting, enter
from ..values import LessonContent
from .replies import PROMPTS, Wording

LINES_A_PIECE = 40
TOKENS_PER_NOTE = 45
TOKENS_AROUND_LINE = 15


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
    notes: Entries[Note]


def begin(draft: Draft, now: datetime) -> None:
    lines = draft.content.tidbits
    ranges = _ranges(draft.content)
    dropped = set(draft.dropped)
    needs_note = [not line.notes and line.origin not in dropped for line in lines]
    draft.pieces = [(first, end) for first, end in ranges if any(needs_note[first:end])]
    _ask_for_next(draft, now)


def _ranges(poem: LessonContent) -> list[tuple[int, int]]:
    """Runs of as many lines as the model has room for."""
    room = WRITE_NOTES.room_beside(Verses(title=poem.title, author=poem.author, lines=[]))
    starts, used = [0], 0
    for index, line in enumerate(poem.tidbits):
        tokens = tokens_as_sent(line.definition) + TOKENS_AROUND_LINE
        if used and (used + tokens > room or index - starts[-1] == LINES_A_PIECE):
            starts.append(index)
            used = 0
        used += tokens
    return list(pairwise([*starts, len(poem.tidbits)]))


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


def ask_for_each_line(verses: Verses, schema: ReplySchema) -> None:
    schema.allow("number", [line.number for line in verses.lines], of=Note)
    schema.count("notes", least=len(verses.lines), most=len(verses.lines))


def check_numbers(verses: Verses, output: Notes) -> Notes:
    """A line may go without a note. But with a number of its own, a reply may have miscounted."""
    given = Counter(note.number for note in output.notes)
    notes = [note for note in output.notes if given[note.number] == 1]
    if not notes or given.keys() - {line.number for line in verses.lines}:
        raise InvalidReply("Give exactly one note for each line, under that line's `number`.")
    return Notes(notes=notes)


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
    narrow=ask_for_each_line,
    check=check_numbers,
    on_success=keep_notes,
    reply_tokens=LINES_A_PIECE * TOKENS_PER_NOTE,
)
