"""Databases to measure on. Each use gets a copy, so no run sees what another wrote."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import ConnectionHandler

from apps.accounts.models import Learner
from apps.content.word_index import index_some_items, unindexed_items
from apps.leitner.models import MAX_DAILY_CARDS, ReviewSettings
from apps.portability import running
from apps.portability.importers import importer_for
from apps.portability.importers.base import Incoming
from mnemo.settings.environment import database

from .bare import Mark
from .cache import cached
from .material import material

EMAIL = "learner@example.com"
MIGRATIONS = "apps/*/migrations/*.py"


class Site:
    """An installation's data, in the folder's SQLite file unless a URL names a database."""

    def __init__(self, folder: Path, url: str = "") -> None:
        self.folder, self.url = folder, url
        self.connection = ConnectionHandler({"default": database(url, folder)})["default"]

    def use(self) -> None:
        """Sends Django's queries here. Each site's connection stays open, as a server's does."""
        connections["default"] = self.connection


@contextmanager
def opened(folder: Path, url: str = "") -> Iterator[Site]:
    site = Site(folder, url)
    site.use()
    try:
        yield site
    finally:
        site.connection.close()


@contextmanager
def copy_of(folder: Path) -> Iterator[Site]:
    with TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        with opened(Path(copy)) as site:
            yield site


def seeded(name: str, start: Path, seed: Callable[[], None]) -> Path:
    """The database in `start`, with what `seed` adds to it."""

    def make(folder: Path) -> None:
        shutil.copytree(start, folder, dirs_exist_ok=True)
        with opened(folder):
            seed()

    return cached(name, make, MIGRATIONS)


def empty() -> Path:
    """One learner, who has nothing yet."""

    def make(folder: Path) -> None:
        with opened(folder):
            call_command("migrate", verbosity=0)
            add_learner(EMAIL)
            with connection.schema_editor() as editor:
                editor.create_model(Mark)

    return cached("empty", make, MIGRATIONS)


def studied(size: int) -> Path:
    """One learner, who imported Anki's collection with its history at least an hour ago."""
    return seeded(
        f"studied-{size}", empty(), lambda: import_long_ago(material(size) / "studied.apkg")
    )


def import_long_ago(file: Path) -> None:
    """The hourly job has since indexed its words."""
    import_file(file)
    while unindexed_items().exists():
        index_some_items(learner().pk)


def add_learner(email: str) -> Learner:
    added = Learner.objects.create_user(email)
    ReviewSettings.objects.create(owner=added, daily_limit=MAX_DAILY_CARDS)
    return added


def learner() -> Learner:
    return Learner.objects.get(email=EMAIL)


def import_file(file: Path) -> None:
    """What the worker and `mnemo import` do, once they have started."""
    with file.open("rb") as stream:
        incoming = Incoming(learner(), file.name, stream, {})
        prepare = partial(importer_for(stream).prepare, incoming)
        report = running.import_file(owner=incoming.owner, prepare=prepare)
    assert report.cards or report.reviews
    assert not report.skipped
