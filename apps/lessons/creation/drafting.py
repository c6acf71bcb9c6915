"""What a learner does with a draft, from giving the material to saving the lesson."""

from dataclasses import replace
from datetime import datetime
from typing import IO, Any

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.deck_names import tidy_name
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import BinEntry, Deck
from apps.content.queries import deck_named
from apps.jobs.files import store_file
from apps.lessons.models import Draft, Form, Lesson
from apps.llm.clearing import clear_unused_runs
from apps.llm.endpoint import model_is_configured
from apps.memory.operations.decks import create_deck

from .adjusting import with_fewer, with_more
from .editing import bypassing, with_pairings, with_tidbit, without
from .gap_cards import write_gap_cards
from .jobs import topic, voice
from .limits import MAX_DRAFTS
from .queries import unfinished_drafts
from .stages import drop_file, enter, locked_draft, stop_work
from .stored import content_of
from .values import Provenance, TidbitDraft
from .writing import locked_lesson, update_lesson, write_lesson

Stage = Draft.Stage

TOO_MANY = (
    f"You have {MAX_DRAFTS} unfinished lessons, and there is no room for another. "
    "Open your Library in another tab, save or discard one, and then continue here."
)
BEING_EDITED = (
    "You have an unfinished edit of this text, so this one was not started. "
    "Go back to that one, or discard it and continue with the text below."
)


class NoRoomError(Exception):
    """A draft would have to displace another. The message is meant for the learner."""


def has_room(owner: Learner, *, replacing: Draft | None = None) -> bool:
    others = unfinished_drafts(owner).exclude(pk=replacing.pk if replacing else 0)
    return others.count() < MAX_DRAFTS


def start_draft(
    *,
    owner: Learner,
    now: datetime,
    replacing: Draft | None = None,
    upload: IO[bytes] | None = None,
    **material: Any,
) -> Draft:
    with learner_lock(owner.pk):
        if not has_room(owner, replacing=replacing):
            raise NoRoomError(TOO_MANY)
        if replacing:
            discard(draft=replacing, now=now)
        draft = Draft(owner=owner, **material)
        if upload:
            _keep_file(draft, upload, now)
        if draft.kind == Draft.Kind.TOPIC:
            draft.name = draft.name or draft.given[:MAX_DECK_NAME_LENGTH]
            draft.form = Form.PROSE
            enter(draft, Stage.CHOOSING, now=now)
        elif draft.kind == Draft.Kind.VOICE:
            voice.begin(draft, now)
        else:
            enter(draft, Stage.READING, now=now)
    return draft


def start_revision(*, lesson: Lesson, text: str, now: datetime, replacing: str = "") -> Draft:
    """A lesson has one unfinished revision at most. `replacing` is the UUID of one to discard."""
    with locked_lesson(lesson) as lesson:
        unfinished = lesson.drafts.exclude(stage=Stage.SAVED).first()
        if unfinished and _is_same(unfinished.text, text):
            return unfinished
        if unfinished and str(unfinished.uuid) != replacing:
            raise NoRoomError(BEING_EDITED)
        lesson.drafts.filter(stage=Stage.SAVED).delete()
        has_notes = lesson.form == Form.POEM and lesson.deck.items.exclude(run=None).exists()
        return start_draft(
            owner=lesson.deck.owner,
            now=now,
            replacing=unfinished,
            lesson=lesson,
            name=lesson.deck.name,
            kind=Draft.Kind.TEXT,
            text=text,
            use_model=has_notes and model_is_configured(),
        )


def discard(*, draft: Draft, now: datetime) -> None:
    with locked_draft(draft) as draft:
        stop_work(draft, now)
        drop_file(draft)
        draft.delete()
        clear_unused_runs(learner_id=draft.owner_id, now=now)


def correct_text(*, draft: Draft, text: str, now: datetime) -> None:
    with locked_draft(draft) as draft:
        if draft.stage == Stage.SAVED or _is_same(draft.text, text):
            return
        if draft.found:
            draft.found_in = draft.found_in or draft.text
        draft.text = text
        enter(draft, Stage.READING, now=now)


def choose(
    *, draft: Draft, form: str, use_model: bool, tuning: dict[str, Any], now: datetime
) -> None:
    """Tidbits that are already in the preview stay, unless they must be found in another way."""
    with locked_draft(draft) as draft:
        if draft.stage == Stage.SAVED:
            return
        is_same = (draft.form, draft.use_model) == (form, use_model)
        if form == Form.PROSE and draft.use_model and not use_model:
            draft.found = {}
        draft.form, draft.use_model, draft.tuning = form, use_model, tuning
        if is_same and draft.stage != Stage.CHOOSING:
            draft.save(update_fields=["tuning"])
        elif draft.kind == Draft.Kind.TOPIC:
            topic.begin(draft, now)
        else:
            enter(draft, Stage.FINDING, now=now)


def finish_without_model(*, draft: Draft, now: datetime) -> None:
    """The pieces that the model has not done keep the tidbits that the rules found."""
    with locked_draft(draft) as draft:
        if draft.stage == Stage.WRITING and draft.text:
            enter(draft, Stage.PREVIEW, now=now)


def change_tidbit(*, draft: Draft, tidbit: TidbitDraft) -> Draft:
    with locked_draft(draft) as draft:
        preview = draft.preview
        content, edited = with_tidbit(preview.content, tidbit), preview.edited | {tidbit.origin}
        draft.save_preview(replace(preview, content=content, edited=edited))
    return draft


def set_dropped(*, draft: Draft, origins: set[str], dropped: bool) -> Draft:
    with locked_draft(draft) as draft:
        preview = draft.preview
        origins = origins & {tidbit.origin for tidbit in preview.content.tidbits}
        left_out = preview.dropped | origins if dropped else preview.dropped - origins
        draft.save_preview(replace(preview, dropped=left_out, edited=preview.edited | origins))
    return draft


def resize(*, draft: Draft, wants_more: bool) -> int:
    """Returns how many tidbits came or went."""
    with locked_draft(draft) as draft:
        before = draft.preview
        after = (with_more if wants_more else with_fewer)(before, draft.ranking)
        draft.save_preview(after)
    return abs(len(after.content.tidbits) - len(before.content.tidbits))


def set_paired(*, draft: Draft, origin: str, paired: bool) -> Draft:
    """`origin` is that of the old tidbit."""
    with locked_draft(draft) as draft:
        draft.save_preview(with_pairings(draft.preview, {origin}, are_paired=paired))
    return draft


def save_draft(*, draft: Draft, now: datetime) -> tuple[Draft, BinEntry | None]:
    """Writes the lesson once. A revision of a lesson that has since changed is made afresh."""
    with locked_draft(draft) as draft:
        if draft.stage != Stage.PREVIEW:
            return draft, None
        content, dropped, removal = draft.content, set(draft.dropped), None
        if draft.lesson is None:
            draft.lesson = write_lesson(
                owner=draft.owner,
                name=draft.name,
                content=without(bypassing(content, dropped), dropped),
                provenance=_provenance(draft),
                now=now,
                **draft.tuning,
            )
        elif content_of(draft.lesson).digest == draft.based_on:
            removal = update_lesson(lesson=draft.lesson, content=without(content, dropped), now=now)
        else:
            enter(draft, Stage.FINDING, now=now)
            return draft, None
        draft.given, draft.text, draft.found, draft.pairings = "", "", {}, []
        draft.declared, draft.ranked = {}, []
        enter(draft, Stage.SAVED, now=now)
    return draft, removal


def send_to_deck(*, draft: Draft, deck: Deck | None, now: datetime) -> tuple[Deck, int]:
    """In place of a lesson. With no deck, its name gives one. Also says how many cards were new."""
    with locked_draft(draft) as draft:
        content = without(draft.content, set(draft.dropped))
        name = tidy_name(draft.name)
        deck = deck or deck_named(draft.owner, name)
        deck = deck or create_deck(
            owner=draft.owner,
            name=name,
            front_language=content.language,
            back_language=content.language,
            now=now,
        )
        added = write_gap_cards(
            deck=deck, name=draft.name, content=content, provenance=_provenance(draft), now=now
        )
        discard(draft=draft, now=now)
    return deck, added


def _keep_file(draft: Draft, upload: IO[bytes], now: datetime) -> None:
    """It does not expire, since a draft may wait for any length of time."""
    draft.file = store_file(
        owner_id=draft.owner_id,
        source=upload,
        name=draft.file_name,
        content_type="application/octet-stream",
        now=now,
    )
    draft.file.expires_at = None
    draft.file.save(update_fields=["expires_at"])


def _is_same(text: str, other: str) -> bool:
    return text.strip("\n").rstrip() == other.strip("\n").rstrip()


def _provenance(draft: Draft) -> Provenance:
    url = draft.given if draft.kind == Draft.Kind.URL else ""
    return Provenance(draft.kind, draft.file_name, url, draft.transcription_id)
