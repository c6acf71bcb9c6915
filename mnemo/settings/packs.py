"""Where language packs are downloaded from. An operator may name a mirror, or `none`."""

from .environment import variable


def _source(name: str, default: str) -> str:
    address = variable(name) or default
    return "" if address.lower() == "none" else address.rstrip("/")


TATOEBA_URL = _source("MNEMO_TATOEBA_URL", "https://downloads.tatoeba.org/exports/per_language")
WIKDICT_URL = _source("MNEMO_WIKDICT_URL", "https://download.wikdict.com/dictionaries")
