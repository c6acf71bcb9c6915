"""Sends a file in pieces. Safari plays a sound only from a server that honours ranges."""

import re
from collections.abc import Iterator
from typing import IO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

ONE_RANGE = re.compile(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))")
# The web server queues 32 parts for a slow reader, and then the thread that sends them waits.
PART_BYTES = 128 * 1024
MAX_UNWAITED_BYTES = 16 * PART_BYTES


def file_response(
    request: HttpRequest, file: IO[bytes], *, size: int, content_type: str, is_played: bool = False
) -> HttpResponseBase:
    """A player asks for all the rest, and stops reading when it has enough or is paused.

    So that it holds no thread meanwhile, it gets a stretch, and asks again for the next.
    """
    header = request.headers.get("Range", "")
    asked = _asked_range(header, size)
    if asked is not None and not asked:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    if asked and is_played and header.endswith("-"):
        asked = asked[:MAX_UNWAITED_BYTES]
    wanted = asked or range(size)
    parts = _parts(file, range(0) if request.method == "HEAD" else wanted)
    kind = StreamingHttpResponse if len(wanted) > PART_BYTES else HttpResponse
    headers = {"Accept-Ranges": "bytes", "Content-Length": str(len(wanted))}
    response = kind(parts, content_type, headers=headers)
    if asked:
        response.status_code = 206
        response["Content-Range"] = f"bytes {asked.start}-{asked.stop - 1}/{size}"
    return response


def _parts(file: IO[bytes], wanted: range) -> Iterator[bytes]:
    file.seek(wanted.start)
    for start in wanted[::PART_BYTES]:
        yield file.read(min(PART_BYTES, wanted.stop - start))


def _asked_range(header: str, size: int) -> range | None:
    """None for the whole file, which also answers a header that is not understood."""
    if not (match := ONE_RANGE.fullmatch(header)):
        return None
    first, last, from_end = match.groups()
    if from_end:
        return range(max(size - int(from_end), 0), size)
    return range(int(first), min(int(last) + 1, size) if last else size)
