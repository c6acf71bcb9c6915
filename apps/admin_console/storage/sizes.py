"""How large the database is, and what fills it."""

import json
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.db import connection

from apps.accounts.storage.disks import database_file, sqlite_file_sizes

# SQLite must read a table to measure it. Above this size the worker does that, and not the page.
MAX_BYTES_MEASURED_AT_ONCE = 32 * 1024 * 1024
CHANGE_WORTH_MEASURING = 0.02

OTHER = "Everything else"
# A table belongs to the first of these that lists the start of its name.
PARTS = {
    "Media and uploads": (
        "api_filename",
        "content_media",
        "jobs_piece",
        "jobs_storedfile",
        "portability_upload",
    ),
    "Lessons and their sources": ("lessons_", "content_source", "content_citation"),
    "Decks and cards": (
        "content_",
        "memory_card",
        "notes_",
        "portability_",
        "search_",
        "tracks_",
        "library_",
    ),
    "Answers and review history": (
        "memory_",
        "practice_",
        "remediation_",
        "drills_",
        "quiz_",
        "board_",
        "leitner_",
    ),
    "Classes and sharing": ("classes_",),
    "Language packs": ("lexicon_",),
    "Books and subtitles": ("reader_",),
    "Calls to the AI model": ("llm_",),
}


@dataclass(frozen=True)
class DatabaseSize:
    """In bytes. `reusable` is room inside SQLite's files, which new rows take first."""

    total: int
    parts: list[tuple[str, int]]
    reusable: int = 0
    measured_at: datetime | None = None


def database_size() -> DatabaseSize:
    file = database_file()
    return _sqlite_size(file) if file else _postgresql_size()


def sqlite_bytes_in_use() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(cursor.fetchone()[0])


def measure_large_sqlite(file: Path) -> None:
    """Leaves the tables' sizes where the console finds them, unless they have hardly changed."""
    in_use = sqlite_bytes_in_use()
    tables, _ = _saved_measurement(file)
    has_changed = abs(in_use - sum(tables.values())) > in_use * CHANGE_WORTH_MEASURING
    if in_use > MAX_BYTES_MEASURED_AT_ONCE and has_changed:
        _measurement_file(file).write_text(json.dumps(_sqlite_tables(file)))


def _sqlite_size(file: Path) -> DatabaseSize:
    in_use = sqlite_bytes_in_use()
    is_small = in_use <= MAX_BYTES_MEASURED_AT_ONCE
    tables, measured_at = (_sqlite_tables(file), None) if is_small else _saved_measurement(file)
    total = sum(sqlite_file_sizes(file))
    return DatabaseSize(total, _parts(tables), max(0, total - in_use), measured_at)


def _sqlite_tables(file: Path) -> dict[str, int]:
    """Each with its indexes. Empty if this SQLite was built without `dbstat`."""
    with closing(sqlite3.connect(file)) as database:
        if ("ENABLE_DBSTAT_VTAB",) not in database.execute("PRAGMA compile_options").fetchall():
            return {}
        return dict(
            database.execute(
                "SELECT coalesce(tbl_name, name), sum(pgsize) FROM dbstat('main', TRUE)"
                " LEFT JOIN sqlite_master USING (name) GROUP BY 1"
            )
        )


def _measurement_file(file: Path) -> Path:
    return file.with_name(f"{file.name}-sizes.json")


def _saved_measurement(file: Path) -> tuple[dict[str, int], datetime | None]:
    saved = _measurement_file(file)
    with suppress(FileNotFoundError, ValueError):
        return json.loads(saved.read_text()), datetime.fromtimestamp(saved.stat().st_mtime, UTC)
    return {}, None


def _postgresql_size() -> DatabaseSize:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        total = cursor.fetchone()[0]
        cursor.execute(
            "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"
            " WHERE schemaname = current_schema()"
        )
        tables = dict(cursor.fetchall())
    tables["PostgreSQL's own"] = max(0, total - sum(tables.values()))
    return DatabaseSize(total, _parts(tables))


def _parts(tables: dict[str, int]) -> list[tuple[str, int]]:
    """The largest first."""
    sizes: Counter[str] = Counter()
    for table, size in tables.items():
        part = next((name for name, starts in PARTS.items() if table.startswith(starts)), OTHER)
        sizes[part] += size
    return sizes.most_common()
