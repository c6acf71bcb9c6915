"""Text with wildcards: `*` stands for any characters, and `_` for one."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, Lookup, Q

from apps.content.search import fold

# A backslash before anything else is itself, as in `\frac`.
PIECE = re.compile(r'\\([\\":()*_-])|([*_])|([^\\*_]+|\\)')
LIKE_SPECIALS = re.compile(r"[\\%_]")


class Like(Lookup[str]):
    """SQL's own, as Django's lookups allow wildcards only at the ends."""

    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} LIKE %s ESCAPE '\\'", (*parameters, self.rhs)


def like(pattern: str) -> Q:
    return Q(Like(F("search_text"), pattern))


@dataclass(frozen=True)
class Pattern:
    runs: tuple[tuple[str, ...], ...]
    """What stands between the stars. Each has the texts between its underscores."""

    @classmethod
    def of(cls, written: str, folding: Callable[[str], str] = fold) -> "Pattern":
        runs = [[""]]
        for escaped, wildcard, text in PIECE.findall(written):
            if wildcard == "*":
                runs.append([""])
            elif wildcard:
                runs[-1].append("")
            else:
                runs[-1][-1] += escaped or text
        return cls(tuple(tuple(map(folding, run)) for run in runs))

    @property
    def literal(self) -> str | None:
        """Its text, if it has no wildcard."""
        return self.runs[0][0] if len(self.runs) == len(self.runs[0]) == 1 else None

    @property
    def as_name(self) -> str:
        """Empty if it has a star. An underscore is more often part of a name than a wildcard."""
        return "" if len(self.runs) > 1 else "_".join(self.runs[0])

    @property
    def has_inner_star(self) -> bool:
        return sum(run != ("",) for run in self.runs) > 1

    @property
    def has_underscore(self) -> bool:
        return any(len(run) > 1 for run in self.runs)

    def as_like(self, underscore: str = "_") -> str:
        return "%".join(
            underscore.join(LIKE_SPECIALS.sub(r"\\\g<0>", text) for text in run)
            for run in self.runs
        )

    def as_regex(self, character: str) -> str:
        """Wildcards match that class of characters. Python and PostgreSQL read it alike.

        A star stops at the first place that fits, so that many of them cost no more than one.
        """
        first, *rest = (character.join(map(re.escape, run)) for run in self.runs)
        middle = "".join(f"(?:(?!{run}){character})*{run}" for run in rest[:-1] if run)
        return f"{first}{middle}{character}*{rest[-1]}" if rest else first

    def matches(self, folded: str) -> bool:
        return self._compiled.fullmatch(folded) is not None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.as_regex("."), re.DOTALL)
