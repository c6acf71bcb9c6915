"""The bundle's own sentences, which pair with English and need no model."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db.models import Max, QuerySet

from apps.llm.endpoint import model_is_configured
from apps.tracks.bundles import Level, Sentence
from apps.tracks.gaps import gaps_in
from apps.tracks.models import Track
from apps.tracks.queries import FactorNeed, Pair, WordNeed, needs_of_words, pair_in_most_need

from ..models import JournalEntry
from ..translations import Aim, Translation, Wording
from .choosing import Way, directions_after, pairs_after
from .from_pack import has_sentences

STILL_FRESH_IN_MIND = timedelta(days=1)


def pair_to_announce(track: Track, now: datetime) -> Pair | None:
    """The pair in most need. With no model, an area that no sentence practises is left out."""
    pair = pair_in_most_need(track, now)
    if pair is None or pair.area is None or model_is_configured() or has_sentences(track):
        return pair
    keys = {key for sentence in track.bundle.sentences for key in sentence.words}
    practised = {word.word for word in track.bundle.words if word.key in keys}
    if practised.isdisjoint(each.word for each in pair.area.words):
        return Pair(pair.factor, None)
    return pair


def flagged_by(learner_id: int, language: str) -> set[str]:
    """The keys of the sentences that the learner found bad."""
    flagged = _entries(learner_id, language).filter(flagged=True)
    return set(flagged.values_list("sentence_key", flat=True))


def _entries(learner_id: int, language: str) -> QuerySet[JournalEntry]:
    entries = JournalEntry.objects.filter(track__owner=learner_id, track__language=language)
    return entries.exclude(sentence_key="")


class Stock:
    """A track's built-in sentences, and when the learner last had each."""

    def __init__(self, track: Track, now: datetime) -> None:
        self.track, self.now = track, now
        self.spellings = {word.key: word.word for word in track.bundle.words}
        self.words = needs_of_words(track, set(self.spellings.values()), now)
        self.flagged = flagged_by(track.owner_id, track.language)
        entries = _entries(track.owner_id, track.language)
        self.had_at = dict(entries.values_list("sentence_key").annotate(Max("created_at")))

    def next_after(self, asked: Sequence[Translation], way: Way) -> Translation | None:
        """No sentence returns, the other way round, until all have been asked."""
        done = {(each.sentence_key, each.into_target) for each in asked}
        turn = {each.sentence_key: number for number, each in enumerate(asked, start=1)}
        left = [each for each in self._choices(asked, way) if (each[0].key, each[2]) not in done]
        choice = min(left, key=lambda each: turn.get(each[0].key, 0), default=None)
        return self.translation(*choice) if choice else None

    def count(self, way: Way) -> int:
        """How many prompts a session can have."""
        return len({(sentence.key, into) for sentence, _, into in self._choices([], way)})

    def last_had(self, sentence: Sentence) -> float:
        """A timestamp, or 0 for never."""
        return self.had_at[sentence.key].timestamp() if sentence.key in self.had_at else 0

    def is_fresh_in_mind(self, sentence: Sentence) -> bool:
        return self.last_had(sentence) > (self.now - STILL_FRESH_IN_MIND).timestamp()

    def unflagged(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [sentence for sentence in sentences if sentence.key not in self.flagged]

    def translation(self, sentence: Sentence, pair: Pair, into_target: bool) -> Translation:
        words = self._words_of(sentence, into_target)
        areas = list(self.track.areas.filter(deck__items__in=[each.card.item for each in words]))
        area = pair.area.area if pair.area and pair.area.area in areas else next(iter(areas), None)
        english = Wording(text=sentence.english, language="en")
        foreign = Wording(
            text=sentence.translation, language=self.track.language, reading=sentence.reading
        )
        aim = Aim.at(self.track, pair.factor, area, words, into_target=into_target)
        if aim.grammar:
            aim.grammar.forms = list(sentence.forms)
        return Translation(
            **dict(aim),
            prompt=english if into_target else foreign,
            answer=foreign if into_target else english,
            key=list(sentence.answers if into_target else sentence.english_wordings),
            sentence_key=sentence.key,
        )

    def gapped(self, sentence: Sentence, factor: FactorNeed) -> Translation:
        """Asks for the factor's forms alone or, if none is marked, for the whole translation."""
        translation = self.translation(sentence, Pair(factor, None), into_target=True)
        if gaps := gaps_in(sentence, self.track.language):
            translation.frame, translation.key = list(gaps.frame), list(gaps.answers)
            translation.words, translation.area, translation.area_name = [], None, ""
        return translation

    def _choices(
        self, asked: Sequence[Translation], way: Way
    ) -> Iterator[tuple[Sentence, Pair, bool]]:
        for pair in pairs_after(asked, self.track, self.now):
            directions = directions_after(asked, pair, way)
            for sentence in self._sentences_for(pair):
                for into_target in directions:
                    if pair.factor or self._words_of(sentence, into_target):
                        yield sentence, pair, into_target

    def _sentences_for(self, pair: Pair) -> list[Sentence]:
        """Those with the area's words come first, unless the learner has just had them."""
        level = Level(self.track.level).rank
        within_level = [each for each in self.track.bundle.factors if each.level.rank <= level]
        factors = [pair.factor.factor] if pair.factor else within_level
        area_words = {each.word for each in pair.area.words} if pair.area else set()
        lately = (self.now - STILL_FRESH_IN_MIND).timestamp()

        def rank(sentence: Sentence) -> tuple[float, bool, float]:
            off_topic = area_words.isdisjoint(self.spellings[key] for key in sentence.words)
            return max(self.last_had(sentence), lately), off_topic, self.last_had(sentence)

        return sorted(self.unflagged([s for each in factors for s in each.sentences]), key=rank)

    def _words_of(self, sentence: Sentence, into_target: bool) -> list[WordNeed]:
        used = {self.spellings[key] for key in sentence.words}
        return [w for w in self.words if w.word in used and w.into_target == into_target]
