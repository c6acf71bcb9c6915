import argparse
import os
import platform
import sqlite3
import time
from importlib.metadata import version

from . import (
    bulk,
    chat,
    classes,
    classroom,
    course,
    decks,
    exam_pages,
    exams,
    footprint,
    lessons,
    packs,
    pages,
    reading,
    refresh,
    schedulers,
    searching,
    studying,
    tapping,
    textbooks,
    tree,
)
from .connections import connections
from .own_words import own_words
from .results import HEADER

ROWS = {
    row.__name__: row
    for row in (
        *(
            studying.answer,
            tree.due,
            searching.search,
            bulk.csv,
            bulk.apkg,
            bulk.history,
            pages.pages,
        ),
        *(chat.chat, lessons.lesson, tapping.tap, pages.stock),
        *(bulk.growth, bulk.lock, decks.decks, classroom.sqlite, classroom.postgresql),
        *(footprint.memory_sqlite, footprint.memory_postgresql),
        *(connections, refresh.refresh, pages.assets, packs.pack, exam_pages.exam_pages),
        *(reading.book, classes.class_page),
    )
}
REPORTS = {
    report.__name__: report
    for report in (
        schedulers.schedulers,
        schedulers.logloss,
        exams.exam,
        course.year,
        textbooks.concepts,
        own_words,
    )
}


def main() -> None:
    names = [*ROWS, *REPORTS]
    parser = argparse.ArgumentParser("make bench ARGS=", description="Mnemo beside its peers.")
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--profile", action="store_true", help="say where each row's time goes")
    parser.add_argument(
        "--cpu", action="store_true", help="count processor time, as on a busy machine"
    )
    options = parser.parse_args()
    if unknown := set(options.rows) - set(names):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    chosen = options.rows or names
    clock = time.process_time if options.cpu else time.perf_counter

    print(_machine(), "Processor time." if options.cpu else "Elapsed time.")
    if rows := [ROWS[name] for name in chosen if name in ROWS]:
        print(f"\n{HEADER}", flush=True)
    for result in (result for row in rows for result in row(clock)):
        print(result, flush=True)
        if options.profile and result.profile:
            print(f"\n```\n{result.profile()}\n```\n", flush=True)
    for report in (REPORTS[name] for name in chosen if name in REPORTS):
        print("", *report(), sep="\n")


def _machine() -> str:
    return (
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores,"
        f" load {os.getloadavg()[0]:.1f}. Python {platform.python_version()},"
        f" Django {version('django')}, SQLite {sqlite3.sqlite_version}, anki {version('anki')}."
    )


main()
