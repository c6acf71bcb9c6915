"""Journal entries, read as the pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, CharField, Exists, F, OuterRef, Prefetch, QuerySet, Value, When

from apps.practice.figures import GRADED
from apps.practice.matching import Piece
from apps.practice.models import Attempt, Judgement, Method, Verdict
from apps.tracks.models import Track

from .models import JournalEntry
from .rules.alignment import pieces_of
from .rules.marker import Marked
from .translations import Target, Translation, translation_of, typed_in


@dataclass(frozen=True)
class Row:
    judgement: Judgement
    target: Target
    language: str
    """That of the target's name."""


@dataclass(frozen=True)
class Answered:
    attempt: Attempt
    translation: Translation
    typed: str
    rows: list[Row]

    @property
    def differences(self) -> list[Piece]:
        """Word by word, unless the answer is right or has nothing in common with the key."""
        question = self.translation.question
        if question.is_matched_by(self.typed):
            return []
        pairs = Marked(self.typed, question).pairs
        is_alike = any(p.given and p.wanted and p.given.lemma == p.wanted.lemma for p in pairs)
        return pieces_of(pairs) if is_alike else []


@dataclass(frozen=True)
class Line:
    entry: JournalEntry
    answered: Answered | None
    verdict: Verdict | None
    """On the sentence as a whole. A note has none, nor has a flagged sentence."""


def answered(attempt: Attempt, judgements: Iterable[Judgement]) -> Answered:
    translation = translation_of(attempt)
    by_card = {judgement.card.uuid: judgement for judgement in judgements}
    rows = [
        Row(by_card[each.card], each, "en" if each is translation.grammar else translation.language)
        for each in translation.targets
        if each.card in by_card
    ]
    return Answered(attempt, translation, typed_in(attempt), rows)


def journal_of(track: Track) -> QuerySet[JournalEntry]:
    """The newest first, with all that `lines` reads."""
    standing = Judgement.objects.filter(superseded=False).select_related("card")
    entries = track.journal.select_related("attempt__exercise").order_by("-created_at", "-id")
    entries = entries.annotate(verdict=_verdict_on_sentence())
    return entries.prefetch_related(Prefetch("attempt__judgements", standing))


def _verdict_on_sentence() -> Case:
    """The judge's, until the learner grades a row. From then on it is that of the worst row."""
    own_rows = Judgement.objects.filter(
        attempt=OuterRef("attempt"), superseded=False, method__in=[Method.SELF, Method.OVERTURNED]
    )
    return Case(
        When(attempt__undone=True, then=None),
        When(Exists(own_rows), then=F("attempt__verdict")),
        *(When(attempt__feedback__overall__verdict=each, then=Value(each)) for each in GRADED),
        default=F("attempt__verdict"),
        output_field=CharField(),
    )


def lines(entries: Iterable[JournalEntry]) -> list[Line]:
    return [_line(entry) for entry in entries]


def _line(entry: JournalEntry) -> Line:
    attempt, verdict = entry.attempt, vars(entry)["verdict"]
    return Line(
        entry,
        answered(attempt, attempt.judgements.all()) if attempt else None,
        Verdict(verdict) if verdict else None,
    )
