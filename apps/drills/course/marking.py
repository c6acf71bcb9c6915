"""The verdict on a word, from what was typed for it or for its sentence."""

from apps.lexicon.queries import look_up, pack_of
from apps.practice.exercises.base import TryAgain
from apps.practice.matching import AnswerKey, Outcome, check, normalise
from apps.practice.models import Verdict
from apps.tracks.choices import share_a_meaning
from apps.tracks.knowledge import entry_key

from ..rules.alignment import words_in
from ..rules.marker import Marked
from .questions import WordQuestion

Mark = tuple[Verdict, str]


def mark_gap(question: WordQuestion, typed: str) -> Mark:
    """Raises `TryAgain` for another word that would do as well."""
    language, form = question.language, question.form
    reading = question.reading if form == question.word else ""
    result = check(typed, AnswerKey(form, reading=reading, language=language))
    if result.outcome == Outcome.CORRECT:
        return Verdict.CORRECT, ""
    pack = pack_of(language, question.meanings_in)
    found = look_up(pack, typed) if pack else []
    given = words_in(typed, language)
    lemmas = [each.lemma for each in found] + [each.lemma for each in given if len(given) == 1]
    keys = {entry_key(each, language).lower() for each in lemmas}
    is_same_word = entry_key(question.word, language).lower() in keys
    fits = question.whole().is_matched_by(question.filled_with(typed))
    if fits and is_same_word:
        return Verdict.CORRECT, ""
    if result.outcome == Outcome.CLOSE:
        return Verdict.CLOSE, result.reason
    if is_same_word:
        return Verdict.CLOSE, f"the right word, but this sentence needs “{form}”"
    into = question.meanings_in
    if fits or any(share_a_meaning(each.meaning, question.meaning, into) for each in found):
        raise TryAgain(f"that can mean the same, but another word is wanted: {form[0]}…")
    return Verdict.WRONG, ""


def mark_tiles(question: WordQuestion, typed: str) -> Mark:
    whole = question.whole()
    wordings = {_letters(each) for each in whole.key}
    if _letters(typed) in wordings:
        return Verdict.CORRECT, ""
    own = sorted(_letters(each.text) for each in question.segments)
    if sorted(map(_letters, typed.split())) == own:
        return Verdict.CLOSE, "the right words, in another order"
    return Verdict.WRONG, ""


def mark_dictation(question: WordQuestion, typed: str) -> Mark:
    """The card is the word's, so a fault elsewhere in the sentence is not a miss."""
    marking = Marked(typed, question.whole(as_heard=True))
    if marking.verdict == "correct":
        return Verdict.CORRECT, ""
    own = {word.small for word in words_in(question.form, question.language)}
    if own <= {word.small for word in marking.given}:
        return Verdict.CLOSE, f"“{question.form}” is right, but other words differ"
    for pair in marking.pairs:
        if pair.given and pair.wanted and pair.wanted.small in own:
            result = check(pair.given.text, AnswerKey(pair.wanted.text, language=question.language))
            if result.outcome == Outcome.CLOSE:
                return Verdict.CLOSE, result.reason
    return Verdict.WRONG, ""


def _letters(text: str) -> str:
    """Tiles carry no punctuation."""
    return "".join(filter(str.isalnum, normalise(text)))
