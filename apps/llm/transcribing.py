"""Speech to text, a piece at a time. For the worker and commands only."""

from hashlib import sha256

from django.conf import settings

from . import client
from .audio import MAX_SECONDS, Sound, decoded
from .endpoint import is_openai
from .failures import Failure, RunFailed
from .jobs import MAX_AUDIO_BYTES, Audio, Transcript, TranscriptionJob
from .models import GenerationRun

# OpenAI's models refuse a long recording, or cut its transcript short. Many others hear only the
# first half minute.
SECONDS_PER_PIECE_AT_OPENAI = 300
SECONDS_PER_PIECE_ELSEWHERE = 30
SENT_WHOLE = "It was sent as it came. With ffmpeg installed, Mnemo sends short WAV pieces."


def transcribe(job: TranscriptionJob, run: GenerationRun, report: client.Report) -> Transcript:
    audio = job.load_audio(run)
    run.model, run.input_hash = settings.TRANSCRIBE_MODEL, sha256(audio.content).hexdigest()
    if len(audio.content) > MAX_AUDIO_BYTES:
        most = f"A recording may be up to {MAX_AUDIO_BYTES // 1_000_000} MB."
        raise RunFailed(Failure.TOO_LARGE, figures=most)
    with decoded(audio.content) as sound:
        text = _in_pieces(run, sound, report) if sound else _whole(run, audio, report)
    if not text:
        raise RunFailed(Failure.NO_SPEECH)
    return Transcript(text=text)


def _in_pieces(run: GenerationRun, sound: Sound, report: client.Report) -> str:
    if sound.lasts_over(MAX_SECONDS):
        most = f"A recording may last up to {MAX_SECONDS // 3600} hours."
        raise RunFailed(Failure.TOO_LARGE, figures=most)
    seconds = SECONDS_PER_PIECE_AT_OPENAI if is_openai() else SECONDS_PER_PIECE_ELSEWHERE
    spans, heard = [span for span in sound.spans(seconds) if span], []
    for number, span in enumerate(spans, 1):
        doing = f"Part {number} of {len(spans)}" if len(spans) > 1 else ""
        piece = Audio(f"part-{number}.wav", sound.as_wav(span))
        heard.append(client.transcribe(run, piece, report=client.while_doing(doing, report)))
    return " ".join(filter(None, heard))


def _whole(run: GenerationRun, audio: Audio, report: client.Report) -> str:
    try:
        return client.transcribe(run, audio, report=report)
    except RunFailed as error:
        if error.failure in (Failure.REJECTED, Failure.TOO_LARGE, Failure.PROVIDER_ERROR):
            error.detail = f"{error.detail}\n{SENT_WHOLE}"
        raise
