from typing import NamedTuple


class ReadyMade(NamedTuple):
    name: str
    query: str


READY_MADE = (
    ReadyMade("Missed this week", "rated:7:1"),
    ReadyMade("Hardest", "prop:lapses>=3"),
    ReadyMade("Flagged", "-flag:0"),
    ReadyMade("Duplicates", "is:duplicate"),
)
