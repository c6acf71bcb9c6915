"""Words joining a course, and words that it is not to teach."""

from datetime import datetime
from random import Random

from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from apps.accounts.locking import learner_lock
from apps.accounts.models import Learner
from apps.content.drafts import ItemDraft
from apps.content.models import Deck, Item
from apps.material.words import base_code
from apps.memory.models import Card
from apps.memory.operations.decks import create_deck
from apps.memory.operations.items import add_items, join_deck
from apps.memory.operations.manual import resume_cards, suspend_cards
from apps.memory.schedulers import FSRS

from ..course import Course
from ..headwords import headword_of
from ..knowledge import Standing, assumed_words, entry_key, in_language, sentence_key
from ..limits import MAX_WORD_LENGTH
from ..models import AssumedWord, Track
from ..word_lists import Entry, Example

WORDS_DOUBTED_AFTER_A_MISS = 10


def open_course(*, track: Track, now: datetime) -> Deck:
    """Makes its deck, the first time."""
    with learner_lock(track.owner_id):
        course = Course(track, now)
        if course.deck:
            return course.deck
        deck = create_deck(
            owner=track.owner,
            name=f"{track.language_name}: Course",
            now=now,
            scheduler=FSRS.name,
            kind=Deck.Kind.COURSE,
            asks=Deck.Asks.REVERSE,
            front_language=track.language,
            back_language=course.words.meanings_in if course.words else track.pack_languages.into,
        )
        track.areas.create(deck=deck, description="Course")
    return deck


def set_words_per_day(*, track: Track, count: int, now: datetime) -> None:
    with learner_lock(track.owner_id):
        Deck.objects.filter(pk=open_course(track=track, now=now).pk).update(new_per_day=count)


def add_to_course(*, course: Course, entry: Entry, example: Example | None = None) -> Card | None:
    assert course.words
    draft = course.words.draft(entry, example)
    return add_own_word(course=course, draft=draft, meanings_in=course.words.meanings_in)


def add_own_word(*, course: Course, draft: ItemDraft, meanings_in: str) -> Card | None:
    """A plain card that the learner has for the word already is shared, with its history."""
    with learner_lock(course.learner.pk):
        deck = course.deck = open_course(track=course.track, now=course.now)
        alike = course.learner.items.filter(
            in_language("front_language", base_code(course.track.language)),
            kind=Item.Kind.WORD,
            front__contains=headword_of(draft.front, course.track.language),
        )
        key = course.key_of(draft.front)
        same = [each.pk for each in alike if not each.faces and course.key_of(each.front) == key]
        if same:
            added = join_deck(deck=deck, item_ids=same[:1])
        else:
            added = add_items(deck=deck, drafts=[draft], now=course.now)
            # A pack may have arrived since the deck was made, with meanings in another language.
            Item.objects.filter(pk=added.item_ids[0]).update(back_language=meanings_in)
    return course.cards.filter(item=added.item_ids[0]).for_asking().first()


def assume_word(*, track: Track, word: str, reason: AssumedWord.Reason, now: datetime) -> None:
    """The course will not teach it, and stops asking it if it has begun."""
    key = entry_key(word, track.language)
    with learner_lock(track.owner_id):
        _assume(track, key, reason)
        cards = _course_cards(Course(track, now), key)
        suspend_cards(learner=track.owner, cards=Card.objects.filter(pk__in=cards), now=now)


def know_items(*, track: Track, items: QuerySet[Item], now: datetime) -> None:
    """No deck asks them any more."""
    with learner_lock(track.owner_id):
        for item in items:
            word = item.back if track.is_on_back(item) else item.front
            if len(word) <= MAX_WORD_LENGTH // 2:
                _assume(track, entry_key(word, track.language), AssumedWord.Reason.SAID)
        suspend_cards(learner=track.owner, cards=Card.objects.filter(item__in=items), now=now)


def _assume(track: Track, key: str, reason: AssumedWord.Reason) -> None:
    track.owner.assumed_words.update_or_create(
        language=base_code(track.language), key=key, defaults={"reason": reason}
    )


def doubt_word(*, track: Track, word: str, now: datetime) -> None:
    """Takes back what placement assumed or the learner said, so that the course teaches it."""
    key = entry_key(word, track.language)
    with learner_lock(track.owner_id):
        assumed_words(track.owner, track.language).filter(key=key).delete()
        cards = _course_cards(Course(track, now), key)
        resume_cards(learner=track.owner, cards=Card.objects.filter(pk__in=cards), now=now)


def _course_cards(course: Course, key: str) -> list[int]:
    rows = course.cards.values_list("pk", "item__front")
    return [pk for pk, front in rows if course.key_of(front) == key]


def start_spot_check(*, course: Course, rng: Random) -> Card | None:
    """Gives a card to a word from the rarer half of what placement assumed."""
    unchecked = list(course.placed_words.filter(checked_on=None).order_by("-rank"))
    doubtful = unchecked[: len(unchecked) // 2 + 1]
    rng.shuffle(doubtful)
    for assumed in doubtful:
        is_only_assumed = course.knowledge.standings.get(assumed.key) == Standing.PLACED
        entry = course.words.find(assumed.key) if course.words and is_only_assumed else None
        if entry and course.key_of(entry.lemma) == assumed.key:
            assumed.checked_on = course.learner.study_date(course.now)
            assumed.save(update_fields=["checked_on"])
            course.checked[assumed.key] = assumed.checked_on
            return add_to_course(course=course, entry=entry)
        assumed.delete()  # Its card says more, or the list that it came from has gone.
    return None


def doubt_neighbours(*, learner: Learner, language: str, word: str) -> None:
    """After a missed spot check: the assumed words that are about as rare are taught after all."""
    placed = assumed_words(learner, language).filter(reason=AssumedWord.Reason.PLACED)
    if missed := placed.filter(key=entry_key(word, language)).first():
        nearest = placed.filter(checked_on=None).order_by(Abs(F("rank") - missed.rank), "rank")
        placed.filter(pk__in=[each.pk for each in nearest[:WORDS_DOUBTED_AFTER_A_MISS]]).delete()


def doubt_looked_up(*, learner: Learner, language: str, lemmas: list[str]) -> None:
    """A word that had to be looked up was not known."""
    placed = assumed_words(learner, language).filter(reason=AssumedWord.Reason.PLACED)
    placed.filter(checked_on=None, key__in=[entry_key(each, language) for each in lemmas]).delete()


def note_seen(*, learner: Learner, sentence: str, now: datetime, flagged: bool = False) -> None:
    changes = {"seen_at": now, "flagged": True} if flagged else {"seen_at": now}
    learner.seen_sentences.update_or_create(key=sentence_key(sentence), defaults=changes)
