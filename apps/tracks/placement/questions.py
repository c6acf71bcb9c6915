"""What placement asks next: words around the learner's reach, and then grammar by halving."""

from collections.abc import Sequence
from random import Random

from pydantic import BaseModel, TypeAdapter
from rapidfuzz.distance import Indel

from apps.content.search import fold
from apps.practice.matching import normalise

from ..bundles import Factor
from ..choices import meanings_to_offer
from ..gaps import filled, gaps_in
from ..models import Placement, Track
from ..word_lists import Entry, WordList
from .estimate import Sample, reach_of

WORD_QUESTIONS = 24
MIN_WORD_QUESTIONS = 6
BEGINNERS_REACH = 30
MAX_LIKENESS = 0.55
"""A word that looks more like its meaning than this is understood by anyone."""


class Question(BaseModel):
    key: str
    """A word's lemma, or a factor's key."""
    prompt: str
    right: list[str]
    is_right: bool | None = None
    rank: int = 0
    choices: list[str] = []
    """Set for a word."""
    frame: list[str] = []
    """Set for grammar: the text before each gap, and after the last."""
    language: str = "en"
    """That of the choices."""
    credit: str = ""

    def accepts(self, answers: Sequence[str]) -> bool:
        """Accents are no part of grammar, and the keyboard may lack them."""
        if not self.frame:
            return list(answers) == self.right
        if len(answers) != len(self.frame) - 1:
            return False
        given = fold(normalise(filled(self.frame, answers)))
        return any(given == fold(normalise(each)) for each in self.right)


QUESTIONS = TypeAdapter(list[Question])


def questions_of(placement: Placement) -> list[Question]:
    return QUESTIONS.validate_python(placement.questions)


def samples_in(asked: Sequence[Question]) -> list[Sample]:
    return [(each.rank, bool(each.is_right)) for each in asked if each.choices]


def in_teaching_order(track: Track) -> list[Factor]:
    return sorted(track.bundle.factors, key=lambda factor: factor.level.rank)


def grammar_bounds(track: Track, asked: Sequence[Question]) -> tuple[int, int]:
    """The factors before the first place seem known, and those from the second on do not."""
    keys = [factor.key for factor in in_teaching_order(track)]
    places = [(keys.index(q.key), q.is_right) for q in asked if q.frame and q.key in keys]
    return (
        max((place + 1 for place, is_right in places if is_right), default=0),
        min((place for place, is_right in places if not is_right), default=len(keys)),
    )


def most_questions(track: Track) -> int:
    return WORD_QUESTIONS + len(track.bundle.factors).bit_length()


def next_question(
    track: Track, words: WordList, asked: Sequence[Question], rng: Random
) -> Question | None:
    samples = samples_in(asked)
    is_sure = len(samples) >= MIN_WORD_QUESTIONS
    if is_sure and reach_of(samples, words.size, quantile=0.9) < BEGINNERS_REACH:
        return None
    is_on_words = len(samples) == len(asked) < WORD_QUESTIONS
    word = _on_a_word(words, asked, rng) if is_on_words else None
    return word or _on_grammar(track, asked, rng)


def _on_a_word(words: WordList, asked: Sequence[Question], rng: Random) -> Question | None:
    rank = reach_of(samples_in(asked), words.size) * rng.uniform(0.7, 1.3)
    entries = words.entries(max(min(round(rank), words.size - 2 * WORD_QUESTIONS), 1), 100)
    done = {each.key for each in asked}
    entry = next((w for w in entries if w.lemma not in done and not _gives_itself_away(w)), None)
    if entry is None:
        return None
    return Question(
        key=entry.lemma,
        prompt=entry.word,
        right=[entry.meaning],
        rank=entry.rank,
        choices=meanings_to_offer(words, entry, entry.meaning, rng),
        language=words.meanings_in,
        credit=words.credit(entry),
    )


def _gives_itself_away(entry: Entry) -> bool:
    likeness = (
        Indel.normalized_similarity(fold(entry.lemma), word) for word in fold(entry.meaning).split()
    )
    return max(likeness, default=0) > MAX_LIKENESS


def _on_grammar(track: Track, asked: Sequence[Question], rng: Random) -> Question | None:
    known, unknown = grammar_bounds(track, asked)
    if known >= unknown:
        return None
    factor = in_teaching_order(track)[(known + unknown) // 2]
    gapped = [(each, gaps) for each in factor.sentences if (gaps := gaps_in(each, track.language))]
    if not gapped:
        return None
    # The less there is to type, the less it is a test of words.
    gapped.sort(key=lambda each: (len(each[1].forms), len("".join(each[1].forms))))
    sentence, gaps = rng.choice(gapped[:3])
    return Question(
        key=factor.key, prompt=sentence.english, right=list(gaps.answers), frame=list(gaps.frame)
    )
