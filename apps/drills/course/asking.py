"""Turns a course's card into a plan."""

from functools import partial
from random import Random

from django.conf import settings

from apps.accounts.hooks import notify
from apps.material.lemmas import lower
from apps.memory.models import Card
from apps.practice.exercises.flashcard import Flashcard
from apps.practice.exercises.typed import Typed
from apps.practice.planning import Plan
from apps.tracks.choices import meanings_to_offer, share_a_meaning
from apps.tracks.course import Course
from apps.tracks.knowledge import last_seen
from apps.tracks.queries import WordNeed
from apps.tracks.word_lists import Entry, Example, WordList

from ..exercises import plan_of
from ..sentences.from_pack import translation_of_example
from .ladder import Rung, rung_for
from .questions import WordQuestion

TILES = range(2, 13)
SPARE_TILES = 2
CHECK_NOTICE = "Placement assumed that you know this word."


def example_for(course: Course, entry: Entry | None, *, again: bool = False) -> Example | None:
    if not (course.words and entry):
        return None
    seen = partial(last_seen, course.learner)
    return course.words.example(entry, course.knowledge, seen, again=again)


def question_on(course: Course, entry: Entry | None, card: Card | None = None) -> WordQuestion:
    """A card's own text comes before the list's, since the learner may have edited it."""
    is_again = bool(card and card.last_day == course.day)
    words, example = course.words, example_for(course, entry, again=is_again)
    # A word from a book begins in its own sentence, then has the book's and the list's by turns.
    if card and (card.reviews % 2 == 0 or not example or example.is_seen):
        found = notify(settings.OWN_EXAMPLES, card=card, language=course.track.language)
        own = next(filter(None, found), None)
        if own and (not example or not own.is_seen):
            own.credit += f" {words.credit(entry)}" if words and entry else ""
            example = own
    if card:
        word, meaning, reading = card.item.front, card.item.back, card.item.reading
    else:
        assert entry
        word, meaning, reading = entry.word, entry.meaning, entry.reading
    return WordQuestion(
        track=course.track.uuid,
        language=course.track.language,
        meanings_in=words.meanings_in if words else course.track.pack_languages.into,
        word=word,
        meaning=meaning,
        reading=reading,
        part=entry.part if entry else "",
        credit=example.credit if example else words.credit(entry) if words and entry else "",
        example=example,
        is_check=bool(card and card.status == Card.Status.NEW and course.is_check(card)),
    )


def entry_of(course: Course, card: Card) -> Entry | None:
    return course.words.find(card.item.front) if course.words else None


def plan_for(course: Course, card: Card, *, can_listen: bool, rng: Random) -> Plan:
    """A word with no sentence is asked as any deck would ask it."""
    words, entry = course.words, entry_of(course, card)
    question = question_on(course, entry, card)
    rung = rung_for(reviews=card.reviews, misses=card.misses, can_listen=can_listen)
    example = question.example
    if not card.item.back or not (example or entry):
        return _as_a_card(card)
    if rung == Rung.CHOICE and words and entry:
        question.options = meanings_to_offer(words, entry, question.meaning, rng)
    elif example is None:
        if rung != Rung.DICTATION:
            return _as_a_card(card)
    elif not (words and entry and example.translations):
        is_short = len(example.tokens) in TILES
        rung = rung if rung == Rung.DICTATION and is_short else Rung.GAP
    elif rung == Rung.TRANSLATION:
        need = WordNeed(card, 0, question.word, question.meaning, into_target=True)
        translation = translation_of_example(
            course.track, words, example, None, [need], into_target=True
        )
        return plan_of(translation) or _as_a_card(card)
    elif rung == Rung.TILES and len(example.tokens) in TILES:
        question.options = _tiles(words, entry, example, rng)
    elif rung == Rung.TILES:
        rung = Rung.GAP
    marks = {"notice": CHECK_NOTICE} if question.is_check else {}
    return Plan(rung.value, card, {"question": question}, marks)


def _as_a_card(card: Card) -> Plan:
    return Plan(Typed.name if Typed().applies_to(card) else Flashcard.name, card)


def _tiles(words: WordList, entry: Entry, example: Example, rng: Random) -> list[str]:
    """The first word loses the capital that would give it away."""
    tiles = [example.text_of(token) for token in example.tokens]
    if (first := example.tokens[0].lemma) and first[0].islower():
        tiles[0] = lower(tiles[0], words.language)
    lemmas = {token.lemma for token in example.tokens}
    spare = [
        each.lemma
        for each in words.entries(max(entry.rank - 20, 1), 20)
        if each.lemma not in lemmas
        and " " not in each.lemma
        and not share_a_meaning(each.meaning, entry.meaning, words.meanings_in)
    ]
    tiles += rng.sample(spare, min(len(spare), SPARE_TILES))
    rng.shuffle(tiles)
    return tiles
