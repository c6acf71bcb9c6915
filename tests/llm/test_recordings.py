import io
import shutil
import subprocess
import wave
from dataclasses import replace

import pytest

from apps.llm import transcribing
from tests.jobs.scripts import job_about
from tests.llm import jobs
from tests.scripted_model import http_error

RATE = 16_000
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not on PATH")


def speech(*seconds):
    """A WAV file of buzzes that last so long, with half a second's silence between them."""
    period = b"\x00\x20" * 20 + b"\x00\xe0" * 20
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(bytes(RATE).join(period * (each * RATE // 40) for each in seconds))
    return file.getvalue()


def seconds_in(request):
    with wave.open(io.BytesIO(request.body[request.body.index(b"RIFF") :])) as sound:
        return sound.getnframes() / sound.getframerate()


@pytest.fixture
def send(transcribe, monkeypatch):
    def send(content, name="memo.wav"):
        memo = replace(jobs.MEMO, load_audio=lambda run: jobs.Audio(name, content))
        monkeypatch.setattr(jobs, "MEMO", memo)
        return transcribe()

    return send


@pytest.fixture
def no_ffmpeg(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_a_long_recording_goes_in_pieces_that_end_in_pauses(model, send, delivered, no_ffmpeg):
    model.queue("One.", "", "Three.")
    send(speech(26, 27, 10))
    first, second, third = map(seconds_in, model.requests)
    assert 26 < first < 26.5
    assert 53.5 < first + second < 54
    assert first + second + third == pytest.approx(64)
    assert delivered() == "One. Three."


def test_a_false_length_in_the_header_is_not_believed(model, send, no_ffmpeg):
    model.queue("Hello.")
    sound, unknown = speech(2), b"\xff" * 4
    assert send(sound[:4] + unknown + sound[8:40] + unknown + sound[44:]).succeeded
    assert seconds_in(model.requests[0]) == 2


def test_a_recording_that_lasts_too_long_is_not_sent(model, send, monkeypatch):
    monkeypatch.setattr(transcribing, "MAX_SECONDS", 1)
    run = send(speech(2))
    assert (run.failure, model.requests) == ("too_large", [])
    assert "A recording may last up to" in job_about(run).reason


def test_without_ffmpeg_another_format_goes_whole_and_the_operator_is_told(model, send, no_ffmpeg):
    model.queue(http_error(400, "Unknown format"))
    assert "ffmpeg" in send(b"sound", "memo.webm").detail


@needs_ffmpeg
@pytest.mark.parametrize("name", ["memo.webm", "memo.m4a"])
def test_what_browsers_record_is_converted(model, send, tmp_path, name):
    command = ["ffmpeg", "-v", "quiet", "-i", "-", tmp_path / name]
    subprocess.run(command, input=speech(27, 5), check=True)
    model.always("Hello.")
    send((tmp_path / name).read_bytes(), name)
    assert [int(seconds_in(request)) for request in model.requests] == [27, 5]


@needs_ffmpeg
def test_only_the_listed_formats_are_decoded(model, send, tmp_path):
    command = ["ffmpeg", "-v", "quiet", "-i", "-", tmp_path / "memo.aiff"]
    subprocess.run(command, input=speech(1), check=True)
    model.queue("Hello.")
    send((tmp_path / "memo.aiff").read_bytes(), "memo.mp3")
    assert b'filename="memo.mp3"' in model.requests[0].body
