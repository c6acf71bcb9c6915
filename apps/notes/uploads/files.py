"""What an uploaded file becomes. Its contents say what it is, whatever its name."""

import logging
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import File, locks

logger = logging.getLogger(__name__)

MAX_MEGABYTES = 25
MAX_SECONDS_TO_SHRINK = 15
MAX_SECONDS_TO_WAIT = 10
SHRINK = Path(__file__).with_name("shrink.py")

# By their first bytes.
SOUNDS = {
    rb"RIFF....WAVE": "audio/wav",
    rb"OggS": "audio/ogg",
    rb"fLaC": "audio/flac",
    rb"\xff[\xf0\xf1\xf8\xf9]": "audio/aac",
    rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]": "audio/mpeg",
    rb"....ftyp(?:M4[AB] |mp4|iso|dash|3gp)": "audio/mp4",
}
DAMAGED = "That picture is damaged, or too large to open. Try a smaller copy or a screenshot."


class UploadError(Exception):
    """Its message is for the learner."""


def as_picture(file: "File[bytes]") -> tuple[bytes, str]:
    """The data and its content type."""
    command, data = [sys.executable, "-P", str(SHRINK)], _contents(file)
    try:
        with _turn():
            run = subprocess.run(
                command, input=data, capture_output=True, timeout=MAX_SECONDS_TO_SHRINK
            )
    except subprocess.TimeoutExpired as error:
        raise UploadError("That picture took too long to open. Try a smaller copy.") from error
    if run.returncode == 1 and run.stdout:
        raise UploadError(run.stdout.decode(errors="replace"))
    if run.returncode:
        logger.warning("A picture could not be opened: %s", run.stderr.splitlines()[-1:])
        raise UploadError(DAMAGED)
    return run.stdout, "image/png" if run.stdout.startswith(b"\x89PNG") else "image/jpeg"


def as_sound(file: "File[bytes]") -> tuple[bytes, str]:
    data = _contents(file)
    for start, content_type in SOUNDS.items():
        if re.match(start, data, re.DOTALL):
            return data, content_type
    raise UploadError(
        "That is not a sound that Mnemo can play. Use MP3, M4A, WAV, Ogg, FLAC or AAC."
    )


def as_picture_or_sound(file: "File[bytes]") -> tuple[bytes, str]:
    with suppress(UploadError):
        return as_sound(file)
    file.seek(0)
    return as_picture(file)


def _contents(file: "File[bytes]") -> bytes:
    if file.size > MAX_MEGABYTES * 1_000_000:
        raise UploadError(f"That file is over {MAX_MEGABYTES} MB.")
    data: bytes = file.read()
    return data


@contextmanager
def _turn() -> Iterator[None]:
    """The web processes open one picture at a time between them, which bounds their memory."""
    give_up_at = time.monotonic() + MAX_SECONDS_TO_WAIT
    with (settings.DATA_DIR / "pictures.lock").open("a") as file:
        while not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            if time.monotonic() > give_up_at:
                raise UploadError("Mnemo is busy with other pictures. Try again in a moment.")
            time.sleep(0.05)
        yield
