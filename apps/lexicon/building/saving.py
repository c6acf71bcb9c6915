"""Writes a pack that nobody sees yet, in short transactions, and then shows it all at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import models, transaction
from django.template.defaultfilters import filesizeformat

from apps.accounts.pauses import paced
from apps.accounts.turns import writers_turn
from apps.content.batches import batches
from apps.content.bulk import insert_ready_rows

from ..limits import NoRoomError, PackError
from ..models import Pack
from ..queries import room_for
from .rows import Row

ROWS_PER_TRANSACTION = 2000
# What a row costs beyond its values, with its entries in indexes. SQLite needs less.
BYTES_PER_ROW = 100


@contextmanager
def writing() -> Iterator[None]:
    with paced(), writers_turn(), transaction.atomic():
        yield


@contextmanager
def still_building(pack: Pack) -> Iterator[None]:
    with writing():
        building = Pack.objects.filter(pk=pack.pk, status=Pack.Status.BUILDING)
        if not building.update(size=pack.size):
            raise PackError(f"The pack of {pack} was changed meanwhile; try again.")
        yield


def save_rows(
    pack: Pack,
    model: type[models.Model],
    names: Sequence[str],
    rows: Iterable[Row],
    report: Callable[[int], object],
) -> None:
    """Tells `report` how many rows each transaction has added."""
    for batch in batches(rows, ROWS_PER_TRANSACTION):
        values = sum(len(str(value).encode()) for row in batch for value in row)
        pack.size += values + BYTES_PER_ROW * len(batch)
        with still_building(pack):
            if pack.size > (room := room_for(pack.languages)):
                raise NoRoomError(
                    f"The pack of {pack} needs more than the {filesizeformat(room)} that is left "
                    "for language packs; whoever runs this Mnemo can allow more."
                )
            insert_ready_rows(model, names, batch, pack_id=pack.pk)
        report(len(batch))
