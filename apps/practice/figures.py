"""How verdicts are counted, in every summary.

Right means correct. Close is counted apart, and is not right. What is ungraded, skipped or not
tested is in no percentage.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from operator import add

from .models import Verdict

GRADED = (Verdict.CORRECT, Verdict.CLOSE, Verdict.WRONG)
RECALLED = (Verdict.CORRECT, Verdict.CLOSE)
"""What a schedule takes as remembered. No figure calls it right."""


@dataclass(frozen=True)
class Figures:
    right: int = 0
    close: int = 0
    wrong: int = 0
    ungraded: int = 0

    @classmethod
    def of(cls, verdicts: Iterable[str]) -> "Figures":
        counts = Counter(verdicts)
        return cls(*(counts[each] for each in (*GRADED, Verdict.UNGRADED)))

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*map(add, astuple(self), astuple(other)))

    def __str__(self) -> str:
        return f"{self.right:,} of {self.graded:,} right{self.others}"

    @property
    def others(self) -> str:
        """What is shown apart, to follow a figure for what is right."""
        counts = {"close": self.close, "not graded": self.ungraded}
        return "".join(f", {count:,} {name}" for name, count in counts.items() if count)

    @property
    def graded(self) -> int:
        return self.right + self.close + self.wrong

    @property
    def percent_right(self) -> int | None:
        return percentage(self.right, self.graded)


def percentage(part: int, whole: int) -> int | None:
    """Rounded, but 100 only for all and 0 only for none."""
    if not whole:
        return None
    rounded = round(100 * part / whole)
    return min(max(rounded, 1), 99) if 0 < part < whole else rounded
