"""The options of each deck that Mnemo has a use for."""

import struct
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from .protobuf import fields_of


class Preset(BaseModel, frozen=True):
    """With what a deck has in place of its preset's."""

    new_per_day: int | None = Field(default=None, ge=0)
    reviews_per_day: int | None = Field(default=None, ge=0)
    retention: float | None = Field(default=None, gt=0, lt=1)
    """None for a preset that nobody has saved, as when presets were left out of the package."""
    parameters: tuple[float, ...] = ()


def from_json(decks: dict[int, dict[str, Any]], presets: Any) -> dict[int, Preset]:
    found = {}
    for key, deck in decks.items():
        with suppress(LookupError, TypeError, AttributeError, ValidationError):
            preset = presets[str(deck["conf"])]
            percent = deck.get("desiredRetention")
            versions = (preset.get(name) for name in ("fsrsParams6", "fsrsParams5", "fsrsWeights"))
            found[key] = Preset(
                new_per_day=_first(deck.get("newLimit"), preset["new"].get("perDay")),
                reviews_per_day=_first(deck.get("reviewLimit"), preset["rev"].get("perDay")),
                retention=_retention(
                    percent and percent / 100, preset.get("desiredRetention"), preset.get("mod")
                ),
                parameters=next(filter(None, versions), ()),
            )
    return found


def from_tables(db: Connection) -> dict[int, Preset]:
    rows = db.execute("SELECT id, mtime_secs, CAST(ifnull(config, '') AS BLOB) FROM deck_config")
    presets = {key: (saved_at, dict(fields_of(blob))) for key, saved_at, blob in rows}
    found = {}
    for key, kind in db.execute("SELECT id, CAST(ifnull(kind, '') AS BLOB) FROM decks"):
        with suppress(LookupError, TypeError, ValueError, struct.error):
            normal: Any = dict(fields_of(kind))[1]
            deck: dict[int, Any] = dict(fields_of(normal))
            saved_at, preset = presets[deck[1]]
            own, shared = (
                next(iter(_floats(each)), None) for each in (deck.get(10), preset.get(37))
            )
            found[key] = Preset.model_validate(
                {
                    "new_per_day": _first(deck.get(7), preset.get(9, 0)),
                    "reviews_per_day": _first(deck.get(6), preset.get(10, 0)),
                    "retention": _retention(own, shared, saved_at),
                    "parameters": _floats(preset.get(6) or preset.get(5) or preset.get(3)),
                }
            )
    return found


def _first(own: Any, shared: Any) -> Any:
    return shared if own is None else own


def _retention(own: Any, shared: Any, saved_at: Any) -> Any:
    return own or (shared if saved_at else None) or None


def _floats(packed: Any) -> list[float]:
    return [value for (value,) in struct.iter_unpack("<f", packed or b"")]
