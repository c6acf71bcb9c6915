"""What has happened in a session so far, read in one query."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from .models import Session, Verdict


class Turn(NamedTuple):
    position: int
    uuid_text: str
    type: str
    card_id: int
    verdict: str
    latency_ms: int

    @property
    def exercise_id(self) -> UUID:
        return UUID(self.uuid_text)


@dataclass(frozen=True)
class History:
    turns: list[Turn]
    """The answers that stand, in order. Undone ones are left out."""
    open_exercise_id: UUID | None
    next_position: int

    @property
    def card_ids(self) -> set[int]:
        return {turn.card_id for turn in self.turns}

    @property
    def first_answers(self) -> list[Turn]:
        """One for each question, though two devices may both have answered it."""
        return list({turn.position: turn for turn in reversed(self.turns)}.values())[::-1]

    @property
    def seconds(self) -> int:
        return sum(turn.latency_ms for turn in self.turns) // 1000

    def outstanding_misses(self, *, gap: int = 0) -> list[int]:
        """Cards whose last answer was wrong and at least `gap` answers ago, the oldest first."""
        last = {turn.card_id: index for index, turn in enumerate(self.turns)}
        return [
            self.turns[index].card_id
            for index in sorted(last.values())
            if self.turns[index].verdict == Verdict.WRONG and index + gap < len(self.turns)
        ]


def history_of(session: Session) -> History:
    rows = session.exercises.order_by("position", "id").values_list(
        *("withdrawn", "attempt__undone", "position"),
        # A long session has hundreds of rows, and few of their UUIDs are wanted.
        *(Cast("uuid", TextField()), "type", "card_id", "attempt__verdict", "attempt__latency_ms"),
    )
    turns, open_id, last_position = [], None, 0
    for withdrawn, undone, *values in rows:
        turn = Turn._make(values)
        last_position = turn.position
        if undone is None and not withdrawn:
            open_id = turn.exercise_id
        elif undone is False and turn.card_id is not None:
            turns.append(turn)
    return History(turns, open_id, last_position + 1)
