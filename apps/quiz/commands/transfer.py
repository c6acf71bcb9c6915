"""A set as JSON, out and in."""

from io import BytesIO

from apps.portability.deck_json.reading import read_deck
from apps.portability.deck_json.saving import deck_for, save_entries
from apps.portability.outcomes import UnusableFileError

from ..replies import Line, Refusal, line, named
from .base import Turn
from .sets import activate

MOST_SKIPS_LISTED = 5
MAX_ENTRIES = 10_000  # The learner waits for the reply. The Import page has a worker.
MAX_SUBDECKS = 100


def export(turn: Turn, argument: str) -> list[Line]:
    turn.export = turn.deck
    return [line("Here is “", named(turn.deck.name), "”, with your progress in both directions.")]


def import_set(turn: Turn, argument: str) -> list[Line]:
    if not argument and turn.attachment is None:
        raise Refusal("Put the JSON after “study import”, or attach it as a file.")
    try:
        file = read_deck(BytesIO(argument.encode() if turn.attachment is None else turn.attachment))
    except UnusableFileError as error:
        raise Refusal(str(error)) from error
    if len(file.entries) > MAX_ENTRIES:
        raise Refusal(f"That is over {MAX_ENTRIES:,} cards. The Import page takes larger decks.")
    if len(file.subdecks) > MAX_SUBDECKS:
        raise Refusal(f"That is over {MAX_SUBDECKS} decks. The Import page takes more.")
    deck = deck_for(owner=turn.learner, heading=file.heading, now=turn.now)
    report = save_entries(deck=deck, file=file, now=turn.now)
    counts = (
        f"{report.items:,} added, {report.duplicates:,} already there, "
        f"{len(report.skipped):,} skipped"
    )
    return [
        *activate(turn, deck),
        line("Imported “", named(deck.name), f"”: {counts}. It is now the active deck."),
        *(line(f"{each.where}: {each.reason}") for each in report.skipped[:MOST_SKIPS_LISTED]),
        *(line(notice, tone="aside") for notice in report.notices),
    ]
