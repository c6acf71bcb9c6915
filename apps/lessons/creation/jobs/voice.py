from datetime import datetime
from pathlib import PurePath

from apps.jobs.files import open_file
from apps.lessons.models import Draft
from apps.llm.failures import Failure, RunFailed
from apps.llm.jobs import Audio, Transcript, TranscriptionJob
from apps.llm.models import GenerationRun
from apps.llm.operations import start_transcription

from ..stages import awaiting, drop_file, enter


def begin(draft: Draft, now: datetime) -> None:
    run = start_transcription(job=TRANSCRIBE_MEMO, owner=draft.owner, now=now)
    enter(draft, Draft.Stage.TRANSCRIBING, now=now, run=run)


def load_recording(run: GenerationRun) -> Audio:
    if (draft := awaiting(run)) is None or draft.file is None:
        raise RunFailed(Failure.INTERRUPTED, "The draft was discarded.")
    return Audio(f"memo{PurePath(draft.file_name).suffix.lower()}", open_file(draft.file).read())


def keep_transcript(run: GenerationRun, transcript: Transcript) -> None:
    if draft := awaiting(run):
        drop_file(draft)
        draft.given, draft.transcription = transcript.text, run
        assert run.finished_at
        enter(draft, Draft.Stage.READING, now=run.finished_at)


TRANSCRIBE_MEMO = TranscriptionJob(
    kind="voice_memo", load_audio=load_recording, on_success=keep_transcript
)
