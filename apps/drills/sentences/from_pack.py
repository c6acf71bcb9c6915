"""A pack's real sentences, for the words in most need."""

from collections.abc import Collection, Sequence
from datetime import datetime

from apps.lexicon.queries import NEVER_AGAIN
from apps.tracks.knowledge import entry_key, knowledge_of, last_seen
from apps.tracks.models import Area, Track
from apps.tracks.queries import WordNeed, area_needs, needs_of_words
from apps.tracks.word_lists import Example, PackWords, WordList

from ..translations import Aim, Translation, Wording
from .choosing import Way

WORDS_TRIED = 40
MAX_WORDS_TESTED = 4


def has_sentences(track: Track) -> bool:
    return bool(track.pack and track.pack.sentence_count)


def next_from_pack(
    track: Track, asked: Sequence[Translation], way: Way, now: datetime
) -> Translation | None:
    """No word returns until all have been asked, and no sentence returns in a session."""
    if not (track.pack and has_sentences(track)):
        return None
    into_target = way == Way.INTO_TARGET
    if way == Way.BOTH:
        into_target = not (asked and asked[-1].into_target)
    needs = [(each.area, word) for each in area_needs(track, now) for word in each.words]
    needs = [(area, w) for area, w in needs if w.into_target == into_target or area.is_course]
    turn = {word.name: number for number, each in enumerate(asked, 1) for word in each.words}
    needs.sort(key=lambda each: (turn.get(each[1].word, 0), -each[1].need))
    words, known = PackWords(track.pack), knowledge_of(track.owner, track.language)

    def seen(texts: Collection[str]) -> dict[str, float]:
        return last_seen(track.owner, texts) | {each.sentence: NEVER_AGAIN for each in asked}

    for area, need in needs[:WORDS_TRIED]:
        entry = words.find(need.word)
        if example := entry and words.example(entry, known, seen):
            others = _other_words(track, example, [w for _, w in needs], into_target, now)
            tested = [need, *(each for each in others if each.word != need.word)]
            return translation_of_example(
                track, words, example, area, tested[:MAX_WORDS_TESTED], into_target=into_target
            )
    return None


def _other_words(
    track: Track, example: Example, needs: list[WordNeed], into_target: bool, now: datetime
) -> list[WordNeed]:
    """Those of the sentence's words that the learner has begun, the neediest first."""
    lemmas = {token.lemma for token in example.tokens if token.lemma}
    keys = {entry_key(lemma, track.language) for lemma in lemmas}
    spelt_so = [w for w in needs_of_words(track, lemmas, now) if w.into_target == into_target]
    found = {w.word: w for w in [*spelt_so, *needs] if entry_key(w.word, track.language) in keys}
    return sorted((w for w in found.values() if w.card.reviews), key=lambda w: -w.need)


def translation_of_example(
    track: Track,
    words: WordList,
    example: Example,
    area: Area | None,
    tested: Sequence[WordNeed],
    *,
    into_target: bool,
) -> Translation:
    """The first of `tested` is the word that the example was chosen for."""
    aim = Aim.at(track, None, area, tested, into_target=into_target)
    forms = {entry_key(t.lemma or "", track.language): example.text_of(t) for t in example.tokens}
    for target in aim.words:
        target.forms = [forms.get(entry_key(target.name, track.language), example.form)]
    foreign = Wording(text=example.text, language=track.language)
    native = Wording(text=example.translations[0], language=words.meanings_in)
    return Translation(
        **dict(aim),
        prompt=native if into_target else foreign,
        answer=foreign if into_target else native,
        key=example.wordings if into_target else example.translations,
        credit=example.credit,
    )
