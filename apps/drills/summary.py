"""What a session showed, and what comes next."""

from dataclasses import dataclass
from datetime import datetime

from apps.llm.models import GenerationRun
from apps.practice.figures import Figures
from apps.practice.models import Session, Verdict
from apps.tracks.models import Track
from apps.tracks.queries import Pair

from .queries import Line, Row, journal_of, lines
from .sentences.built_in import pair_to_announce


@dataclass(frozen=True)
class Summary:
    lines: list[Line]
    strengths: list[Row]
    """The grammar and words that were correct every time."""
    weaknesses: list[Row]
    sentences: Figures
    ungraded: int
    """How many answers have a row with no grade."""
    awaited_run: GenerationRun | None
    """One of the judge's that has yet to reply."""
    next_up: Pair | None


def summarise(session: Session, track: Track, now: datetime) -> Summary:
    entries = journal_of(track).filter(attempt__exercise__session=session)
    found = lines(entries.select_related("judge_run").reverse())
    answers = [line.answered for line in found if line.answered]
    rows = [row for answer in answers for row in answer.rows]
    right = [row for row in rows if row.judgement.verdict == Verdict.CORRECT]
    missed = [row for row in rows if row.judgement.verdict in (Verdict.CLOSE, Verdict.WRONG)]
    weaknesses = {row.target.name: row for row in missed}
    strengths = {row.target.name: row for row in right if row.target.name not in weaknesses}
    runs = (line.entry.judge_run for line in found if line.verdict)
    return Summary(
        lines=found,
        strengths=list(strengths.values()),
        weaknesses=list(weaknesses.values()),
        sentences=Figures.of(line.verdict for line in found if line.verdict),
        ungraded=sum(
            any(row.judgement.verdict == Verdict.UNGRADED for row in answer.rows)
            for answer in answers
        ),
        awaited_run=next((run for run in runs if run and run.pending), None),
        next_up=pair_to_announce(track, now),
    )
