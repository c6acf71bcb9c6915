"""Cutting a recording into WAV pieces, the one format that every server takes."""

import io
import shutil
import subprocess
import wave
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

MAX_SECONDS = 3 * 60 * 60
SECONDS_TO_CONVERT = 120
SECONDS_SEARCHED_FOR_PAUSE = 5
WINDOWS_PER_SECOND = 10
SAMPLE_RATES = range(4000, 384_001)
# An upload could be a playlist, which would have ffmpeg open other files and addresses.
FORMATS = "aac,flac,matroska,mov,mp3,mpeg,ogg,wav"
ONLY_RECORDINGS = f"-protocol_whitelist file -format_whitelist {FORMATS}"
# One second past the limit, so that a longer recording shows as one.
AS_SPEECH = f"-vn -ac 1 -ar 16000 -c:a pcm_s16le -t {MAX_SECONDS + 1}"


class Sound:
    def __init__(self, source: wave.Wave_read) -> None:
        self._source = source
        self._rate = source.getframerate()

    def spans(self, seconds: int) -> Iterator[range]:
        """Frames that make up the whole, cut in pauses so that no word is split."""
        start = 0
        while self._has_frame(limit := start + seconds * self._rate):
            end = self._quietest_before(limit)
            yield range(start, end)
            start = end
        yield range(start, min(limit, self._source.getnframes()))

    def lasts_over(self, seconds: int) -> bool:
        return self._has_frame(seconds * self._rate)

    def as_wav(self, span: range) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as piece:
            piece.setparams(self._source.getparams()._replace(nframes=0))
            piece.writeframes(self._read(span.start, len(span)))
        return file.getvalue()

    def _has_frame(self, number: int) -> bool:
        """A recorder that streams leaves a false length in the header."""
        return number < self._source.getnframes() and bool(self._read(number, 1))

    def _quietest_before(self, limit: int) -> int:
        if self._source.getsampwidth() != 2:
            return limit
        window = self._rate // WINDOWS_PER_SECOND
        # A second short of the limit, so that the last piece is never too brief to be taken.
        latest = limit - self._rate
        starts = range(latest, latest - SECONDS_SEARCHED_FOR_PAUSE * self._rate, -window)
        quietest = min(starts, key=lambda at: sum(map(abs, array("h", self._read(at, window)))))
        return quietest + window // 2

    def _read(self, start: int, frames: int) -> bytes:
        self._source.setpos(start)
        return self._source.readframes(frames)


@contextmanager
def decoded(recording: bytes) -> Iterator[Sound | None]:
    """None if it cannot be decoded here: without ffmpeg, that is all but plain WAV."""
    with TemporaryDirectory() as folder:
        given, converted = Path(folder, "given"), Path(folder, "converted.wav")
        given.write_bytes(recording)
        with (converted if _convert(given, converted) else given).open("rb") as file:
            yield _sound_in(file)


def _convert(given: Path, converted: Path) -> bool:
    if (ffmpeg := shutil.which("ffmpeg")) is None:
        return False
    reading = ["-nostdin", "-v", "quiet", "-threads", "1", *ONLY_RECORDINGS.split(), "-i"]
    with suppress(subprocess.SubprocessError):
        command = [ffmpeg, *reading, str(given), *AS_SPEECH.split(), str(converted)]
        subprocess.run(command, check=True, timeout=SECONDS_TO_CONVERT)
        return True
    return False


def _sound_in(file: IO[bytes]) -> Sound | None:
    try:
        source = wave.Wave_read(file)
    except (wave.Error, EOFError, RuntimeError):
        return None
    is_sound = source.getframerate() in SAMPLE_RATES and source.getsampwidth() <= 4
    return Sound(source) if is_sound and source.getnchannels() <= 8 else None
