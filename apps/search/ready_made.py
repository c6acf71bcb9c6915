from typing import NamedTuple


class ReadyMade(NamedTuple):
    name: str
    query: str
    description: str


READY_MADE = (
    ReadyMade("Missed this week", "rated:7:1", "Answered wrongly in the last seven days."),
    ReadyMade("Hardest", "prop:lapses>=3", "Forgotten on three days or more."),
    ReadyMade("Flagged", "-flag:0", "With a flag of any colour."),
    ReadyMade("Duplicates", "is:duplicate", "With the same front as another card."),
)
