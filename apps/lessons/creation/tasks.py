"""Reading a draft's material and finding its tidbits. For the worker only."""

from dataclasses import replace
from datetime import datetime
from textwrap import shorten

from django.utils import timezone
from django.utils.text import Truncator

from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.wording import counted
from apps.jobs.failures import JobError
from apps.jobs.files import open_file
from apps.jobs.work import Work
from apps.lessons.models import Draft, Form
from apps.lessons.reading.outline import Kind, Outline, outline_of
from apps.lessons.reading.sections import looks_like_heading
from apps.material.files.fetching import UnavailableError
from apps.material.files.reading import read_edited, read_file, read_text, read_url
from apps.material.files.values import Marks, Material, UnreadableError
from apps.material.spans import lines_of

from .extraction import check_count, content_and_ranking, content_from
from .jobs import notes, prose
from .limits import MAX_HEADING_LENGTH
from .revising.revision import redrafted, revised, with_choices
from .stages import drop_file, enter
from .stored import binned_of, content_of
from .values import LessonContent, Preview

Stage = Draft.Stage

OPENING_LENGTH = 60
READING_SHARE = 0.8


def work_on(work: Work, draft_id: int) -> None:
    """Does the draft's present stage. Whatever else moves the draft on cancels the job."""
    draft = Draft.objects.filter(pk=draft_id).first()
    if draft is None or not draft.needs_reader:
        return
    unread = draft.pieces[draft.pieces_done :]
    seen_by_model = draft.found_in[: unread[0][0]] if unread else draft.found_in
    try:
        if draft.stage == Stage.READING:
            _read(work, draft)
        else:
            work.progress("Finding the cards")
            _find(draft)
    except UnreadableError as error:
        raise JobError(str(error), can_retry=isinstance(error, UnavailableError)) from error
    with work.lock():
        work.finish()
        if Draft.objects.filter(pk=draft_id).exists():  # It goes with a lesson that it revises.
            drop_file(draft)
            _move_on(draft, seen_by_model, timezone.now())


def _read(work: Work, draft: Draft) -> None:
    material = _material_of(work, draft)
    work.progress("Working out what kind of text it is", READING_SHARE)
    outline = outline_of(material)
    draft.material = material
    if draft.lesson:
        draft.form = draft.lesson.form
    else:
        draft.form = draft.content.form if draft.found else outline.kind.value
    if draft.form == outline.kind:
        check_count(outline)
    draft.detected = _describe(outline)
    draft.name = draft.name or (outline.title or _opening(outline.text))[:MAX_DECK_NAME_LENGTH]


def _material_of(work: Work, draft: Draft) -> Material:
    def on_page(number: int, pages: int) -> None:
        work.progress(f"Reading {counted(pages, 'page')}", READING_SHARE * number / pages)

    if draft.text:
        earlier = draft.material
        text = read_edited(draft.text).text
        marks = _with_new_headings(earlier.marks, text, old_text=draft.found_in or text)
        return replace(earlier, text=text, marks=marks)
    if draft.kind == Draft.Kind.URL:
        work.progress("Fetching the page")
        return read_url(draft.given, on_page)
    if draft.file:
        work.progress("Opening the file")
        return read_file(open_file(draft.file).read(), draft.file_name, on_page)
    return read_text(draft.given)


def _find(draft: Draft) -> None:
    """What the learner did in an earlier preview of the draft is kept."""
    earlier = draft.preview if draft.found and draft.content.form == draft.form else None
    if draft.lesson:
        held = content_of(draft.lesson)
        after = content_from(_as_in(held, draft.text))
        preview = revised(held, after, binned_of(draft.lesson))
        draft.preview = with_choices(preview, earlier) if earlier else preview
        draft.based_on = held.digest
    else:
        after, draft.ranking = content_and_ranking(outline_of(draft.material, Kind(draft.form)))
        draft.preview = redrafted(earlier, after) if earlier else Preview(after)
    draft.pieces, draft.pieces_done, draft.refused = [], 0, 0


def _as_in(lesson: LessonContent, text: str) -> Outline:
    is_first_line = text.partition("\n")[0][:MAX_HEADING_LENGTH] == lesson.title
    title = lesson.title if is_first_line or lesson.form == Form.POEM else None
    marks = _with_new_headings(Marks(lesson.headings), text, old_text=lesson.text)
    return outline_of(Material(text, title or None, marks=marks), Kind(lesson.form))


def _with_new_headings(marks: Marks, text: str, *, old_text: str) -> Marks:
    """One that is typed into a text cannot be marked, so it is told by its shape."""
    if not marks.headings:
        return marks
    typed = {line.text for line in lines_of(text)} - {line.text for line in lines_of(old_text)}
    return replace(marks, headings=(*marks.headings, *sorted(filter(looks_like_heading, typed))))


def _move_on(draft: Draft, seen_by_model: str, now: datetime) -> None:
    if draft.stage == Stage.READING:
        enter(draft, Stage.FINDING if draft.lesson else Stage.CHOOSING, now=now)
    elif draft.use_model and draft.form == Form.POEM:
        notes.begin(draft, now)
    elif draft.use_model and draft.form == Form.PROSE:
        prose.begin(draft, now, seen=seen_by_model)
    else:
        enter(draft, Stage.PREVIEW, now=now)


def _describe(outline: Outline) -> str:
    if outline.kind is Kind.POEM:
        lines = counted(sum(map(len, outline.stanzas)), "line")
        return f"a poem of {lines} in {counted(len(outline.stanzas), 'stanza')}"
    if outline.kind is Kind.LIST:
        return f"a list of {counted(len(outline.pairs), 'term')}"
    return f"prose in {counted(len(outline.paragraphs), 'paragraph')}"


def _opening(text: str) -> str:
    """Whole words, except in a script that has no spaces."""
    line = text.strip().partition("\n")[0][: 2 * OPENING_LENGTH]
    words = shorten(line, OPENING_LENGTH, placeholder="…")
    return Truncator(line).chars(OPENING_LENGTH) if words == "…" else words.replace(".…", "…")
