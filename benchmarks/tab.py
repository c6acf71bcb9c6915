"""What a browser asks of `mnemo serve` to import a package and to export an account."""

import json
import re
import time
from collections.abc import Iterable
from contextlib import closing
from http.client import HTTPConnection
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from apps.accounts.models import Learner
from apps.jobs.files import pieces_of
from apps.portability.operations import PART_BYTES

from .browser import CSRF_TOKEN
from .serving import login_cookie

FORM = "application/x-www-form-urlencoded"


class Reply(NamedTuple):
    path: str
    size: int
    text: str
    """Of its beginning."""


class Tab:
    def __init__(self, address: str, learner: Learner) -> None:
        self.address = address
        cookie = f"sessionid={login_cookie(learner)}; csrftoken={CSRF_TOKEN}"
        self.headers = {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN}
        self.longest = 0.0
        """Seconds from a request's last byte to its reply's first, as a host's router counts."""

    def import_package(self, package: Path, *, has_script: bool) -> None:
        preview = self._send_parts(package) if has_script else self._send_form(package)
        assert "In this Anki package" in preview.text, preview.text
        self._post(preview.path, b"start=")
        assert "Imported into" in self._once_done(preview.path)

    def export(self, kind: str) -> int:
        """Returns the size of the download."""
        page = self._once_done(self._request(f"/export/account/{kind}/").path)
        link = re.search(r'href="([^"]+)" download', page)
        assert link, page
        return self._request(link[1]).size

    def _send_parts(self, package: Path) -> Reply:
        size = package.stat().st_size
        fields = urlencode({"name": package.name, "size": size}).encode()
        upload = json.loads(self._post("/import/announce/", fields).text)
        with package.open("rb") as file:
            for start in range(0, size, PART_BYTES):
                path = f"{upload['parts']}?start={start}&size={size}"
                self._post(path, file.read(PART_BYTES), "application/octet-stream")
        return self._request(upload["preview"])

    def _send_form(self, package: Path) -> Reply:
        field = "--edge\r\nContent-Disposition: form-data; name="
        opening = (
            f'{field}"csrfmiddlewaretoken"\r\n\r\n{CSRF_TOKEN}\r\n'
            f'{field}"file"; filename="{package.name}"\r\n\r\n'
        ).encode()
        ending = b"\r\n--edge--\r\n"
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(len(opening) + package.stat().st_size + len(ending)),
        }
        with package.open("rb") as file:
            return self._request("/import/", chain([opening], pieces_of(file), [ending]), headers)

    def _once_done(self, path: str) -> str:
        while "<progress" in (page := self._request(path).text):
            time.sleep(1)
        return page

    def _post(self, path: str, body: bytes, content_type: str = FORM) -> Reply:
        return self._request(path, body, {"Content-Type": content_type})

    def _request(
        self,
        path: str,
        body: bytes | Iterable[bytes] | None = None,
        headers: dict[str, str] | None = None,
    ) -> Reply:
        with closing(HTTPConnection(self.address, timeout=300)) as connection:
            method = "GET" if body is None else "POST"
            connection.request(method, path, body, self.headers | (headers or {}))
            sent_at = time.perf_counter()
            response = connection.getresponse()
            self.longest = max(self.longest, time.perf_counter() - sent_at)
            assert response.status < 400, f"{path} answered {response.status}."
            if location := response.headers["Location"]:
                return self._request(location)
            parts = pieces_of(response)
            first = next(parts, b"")
            return Reply(path, len(first) + sum(map(len, parts)), first.decode(errors="replace"))
