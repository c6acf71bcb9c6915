"""SRT and WebVTT."""

import re
from html import unescape

from ..spans import ends_sentence, one_line
from .values import Cue, Material

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
_TIMES = re.compile(rf"^ *{_TIME} *--?> *{_TIME}.*", re.MULTILINE)
# Readings, tags, and the positions that some SRT files have.
_MARKS = re.compile(r"<r[tp]>[^<]*|</?[\w.:]+(?: [^<>]*)?>|\{\\[^{}]*\}")
_NUMBER_OF_NEXT_CUE = re.compile(r"\n\d+ *\n\Z")


def looks_like_subtitles(text: str) -> bool:
    opening = text[:2000].lstrip()
    first_lines = "\n".join(opening.split("\n")[:2])
    return opening.startswith("WEBVTT") or bool(_TIMES.search(first_lines))


def read_subtitles(text: str) -> Material:
    """A cue's words end at a blank line. What follows is the next one's name, or a comment."""
    times, cues = list(_TIMES.finditer(text)), []
    for found, end in zip(times, [*(each.start() for each in times[1:]), len(text)], strict=False):
        body = re.split(r"\n[ \t]*\n", text[found.end() : end])[0]
        words = one_line(unescape(_MARKS.sub("", _NUMBER_OF_NEXT_CUE.sub("", body))))
        if any(map(str.isalnum, words)):
            parts = found.groups("0")
            cues.append(Cue(_milliseconds(*parts[:4]), _milliseconds(*parts[4:]), words))
    cues.sort(key=lambda cue: cue.start)
    joined = "".join(cue.text + ("\n\n" if ends_sentence(cue.text) else "\n") for cue in cues)
    return Material("\n\n".join(map(one_line, joined.split("\n\n"))), cues=tuple(cues))


def _milliseconds(hours: str, minutes: str, seconds: str, fraction: str) -> int:
    whole = 3600 * int(hours) + 60 * int(minutes) + int(seconds)
    return 1000 * whole + int(fraction.ljust(3, "0"))
