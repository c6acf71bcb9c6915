"""How the marker's verdict on a sentence becomes a verdict on each thing that it tests."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from apps.lexicon.phrases import phrases_of
from apps.practice.grading import Ruling
from apps.practice.models import Attempt, Verdict
from apps.tracks.headwords import headword_of

from .charging import AS_A_WHOLE, charged
from .dictionaries import mark
from .rules.alignment import Word, words_in
from .rules.marker import Kind, Marked
from .translations import Target, Translation, translation_of, typed_in

Row = tuple[Verdict, str]


def marked(translation: Translation, typed: str) -> Marked:
    return mark(typed, translation.question, into_target=translation.into_target)


def rows_by_rule(translation: Translation, marking: Marked) -> dict[UUID, Row]:
    """By card. A word that is right is not charged for a fault elsewhere."""
    verdict = Verdict(marking.verdict)
    if verdict in (Verdict.CORRECT, Verdict.UNGRADED) or marking.misses_the_point:
        return {each.card: (verdict, "") for each in translation.targets}
    rows = {
        each.card: _row(translation, each, marking) or (Verdict.NOT_TESTED, "")
        for each in translation.targets
    }
    is_charged = any(own == Verdict.WRONG for own, _ in rows.values())
    if translation.grammar and verdict == Verdict.WRONG and not is_charged:
        rows[translation.grammar.card] = (Verdict.WRONG, AS_A_WHOLE)
    elif translation.grammar and verdict == Verdict.CLOSE and not marking.has_unexplained_words:
        is_misspelt = rows[translation.grammar.card][0] == Verdict.CLOSE
        rows[translation.grammar.card] = (Verdict.CLOSE if is_misspelt else Verdict.CORRECT, "")
    return rows


def rulings_by_learner(attempt: Attempt, *, is_right: bool) -> Sequence[Ruling]:
    """For the ungraded rows. A word that the answer lacks was said another way, or was missed."""
    translation = translation_of(attempt)
    marking = Marked(typed_in(attempt), translation.question)
    targets = {each.card: each for each in translation.targets}
    rulings = []
    for row in attempt.standing_judgements.filter(verdict=Verdict.UNGRADED):
        target = targets[row.card.uuid]
        ruling = Ruling(row.card_id, Verdict.CORRECT)
        if target is translation.grammar:
            is_used = is_right or _row(translation, target, marking) == (Verdict.CORRECT, "")
        elif is_right:
            is_used = any(_is_among(each, translation, target) for each in marking.given)
        else:
            is_used = _row(translation, target, marking) == (Verdict.CORRECT, "")
        lacking = Verdict.NOT_TESTED if is_right else Verdict.WRONG
        rulings.append(ruling if is_used else replace(ruling, verdict=lacking))
    return rulings if is_right else charged(attempt, rulings)


def _row(translation: Translation, target: Target, marking: Marked) -> Row | None:
    """None if the answer says it in a way that cannot be judged, or does not say it."""
    faults = [each for each in marking.faults if _is_among(each.wanted, translation, target)]
    if faults:
        worst = min(faults, key=lambda each: each.kind == Kind.SLIP)
        return Verdict.CLOSE if worst.kind == Kind.SLIP else Verdict.WRONG, worst.note
    own = [p for p in marking.pairs if p.wanted and _is_among(p.wanted, translation, target)]
    given = {word.small for word in marking.given}
    is_right = own and all(pair.wanted and pair.wanted.small in given for pair in own)
    return (Verdict.CORRECT, "") if is_right else None


def _is_among(word: Word, translation: Translation, target: Target) -> bool:
    """Whether that word of the answer's language carries the target."""
    language = translation.answer.language
    if target is translation.grammar:
        forms = words_in(" ".join(target.forms), language) if translation.into_target else []
        return any(word.small == each.small for each in forms)
    if translation.into_target:
        texts = [headword_of(target.name, language), *target.forms]
    else:
        texts = [" ".join(phrase) for phrase in phrases_of(target.meaning, language)]
    own = words_in(" ".join(texts), language)
    return any(word.small == each.small or word.lemma in (each.small, each.lemma) for each in own)
