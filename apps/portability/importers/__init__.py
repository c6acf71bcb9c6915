"""The kinds of file that can be imported."""

from dataclasses import replace
from io import SEEK_END
from typing import IO

from ..account.restoring.limits import MAX_COMPRESSED_MEGABYTES
from ..anki.limits import MAX_PACKAGE_MEGABYTES, MEGABYTE
from ..anki.reading.archive import is_package
from ..deck_json.importing import DeckJsonForm, prepare_deck, summarise_deck
from ..deck_json.reading import MAX_MEGABYTES as MAX_DECK_MEGABYTES
from ..deck_json.reading import is_deck_json
from ..outcomes import UnusableFileError
from .account import AccountForm, holds_account, prepare_upload, summarise_account
from .anki_package import PackageForm, prepare_package, summarise_package
from .base import Importer, Incoming, Summary
from .word_list import prepare_list
from .word_list_form import WordListForm

# The first that accepts a file reads it. A word list can be any text, so it stays last.
IMPORTERS = [
    Importer(
        accepts=is_package,
        max_megabytes=MAX_PACKAGE_MEGABYTES,
        summarise=summarise_package,
        preview=PackageForm,
        prepare=prepare_package,
    ),
    Importer(
        accepts=holds_account,
        max_megabytes=MAX_COMPRESSED_MEGABYTES,
        if_too_large="Compress it with gzip, or ask whoever runs this Mnemo to restore it.",
        summarise=summarise_account,
        preview=AccountForm,
        prepare=prepare_upload,
    ),
    Importer(
        accepts=is_deck_json,
        max_megabytes=MAX_DECK_MEGABYTES,
        summarise=summarise_deck,
        preview=DeckJsonForm,
        prepare=prepare_deck,
    ),
    Importer(
        accepts=lambda file: True, max_megabytes=20, preview=WordListForm, prepare=prepare_list
    ),
]
MAX_MEGABYTES = max(importer.max_megabytes for importer in IMPORTERS)


def importer_for(file: IO[bytes]) -> Importer:
    """Raises `UnusableFileError` if the file is past the limit for its kind."""
    importer = next(each for each in IMPORTERS if each.accepts(_rewound(file)))
    if file.seek(0, SEEK_END) > importer.max_megabytes * MEGABYTE:
        raise UnusableFileError(
            f"This file is over {importer.max_megabytes} MB. {importer.if_too_large}"
        )
    return importer


def check_file(incoming: Incoming) -> Summary:
    """Raises `UnusableFileError` unless it can be previewed."""
    importer = importer_for(incoming.file)
    summary = importer.summarise(incoming)
    importer.preview(replace(incoming, summary=summary), None)
    return summary


def _rewound(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    return file
