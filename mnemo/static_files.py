"""Static files, copied and compressed into a folder that is named for their contents.

The hash is in the folder's name and not in each file's, so the relative imports of scripts and
stylesheets hold as they are written. The web server makes the copy, so nobody runs `collectstatic`.
"""

import logging
import re
import shutil
from functools import cache
from hashlib import blake2b
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files import locks
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

from .middleware import Handler

logger = logging.getLogger(__name__)

IMPORT_OF_SIBLING = re.compile(rb'^@import url\("([\w-]+\.css)"\);$', re.MULTILINE)
COMMENT_LINES = re.compile(rb"^ */\*.*?\*/\s*", re.MULTILINE | re.DOTALL)
# A page that was sent just before an upgrade still asks for the files of the version before.
VERSIONS_KEPT = 2


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        # An installed app looks for its manifest where it first found it.
        is_manifest = name == "manifest.webmanifest"
        return super().url(name if is_manifest else f"{prefix()}{name}")


def middleware(get_response: Handler) -> Handler:
    prefix()  # WhiteNoise lists the files as it starts.
    serve: Handler = WhiteNoiseMiddleware(get_response)
    return serve


@cache
def prefix() -> str:
    """Without one, files are served as they are from the source folders."""
    if settings.DEBUG:
        return ""
    try:
        return f"{collect(Path(settings.STATIC_ROOT))}/"
    except OSError as error:
        logger.warning("Static files are served uncompressed until the next start: %s", error)
        return ""


def collect(root: Path) -> str:
    """Make the current version's folder under `root` unless it is there, and return its name."""
    sources = _sources()
    digest = blake2b(digest_size=6)
    for name, source in sorted(sources.items()):
        digest.update(name.encode() + blake2b(_contents(source)).digest())
    folder = root / digest.hexdigest()
    with root.with_suffix(".lock").open("w") as lock_file:
        locks.lock(lock_file, locks.LOCK_EX)
        root.mkdir(exist_ok=True)
        if not folder.is_dir():
            _write(sources, folder, draft=root.with_suffix(".draft"))
        others = [each for each in root.glob("[0-9a-f]" * len(folder.name)) if each != folder]
        others.sort(key=lambda each: each.stat().st_mtime, reverse=True)
        for old in others[VERSIONS_KEPT - 1 :]:
            shutil.rmtree(old)
    return folder.name


def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(name, Path(storage.path(name)))
    return found


def _contents(source: Path) -> bytes:
    """A stylesheet of ours leaves its comments behind, and takes in those that it imports."""
    data = source.read_bytes()
    if source.suffix != ".css" or not _is_ours(source):
        return data
    return IMPORT_OF_SIBLING.sub(
        lambda found: _contents(source.with_name(found[1].decode())), COMMENT_LINES.sub(b"", data)
    )


def _is_ours(source: Path) -> bool:
    return source.is_relative_to(settings.STATICFILES_DIRS[0])


def _write(sources: dict[str, Path], folder: Path, *, draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)  # A start that was killed may have left one.
    try:
        for name, source in sources.items():
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_contents(source))
            # Brotli would spend seconds on the libraries' files, of which learners load one.
            compressor = Compressor(use_brotli=_is_ours(source), quiet=True)
            if compressor.should_compress(name):
                compressor.compress(str(copy))
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
