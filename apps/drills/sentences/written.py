"""Sentences that a model writes."""

from collections.abc import Sequence
from datetime import datetime

from apps.accounts.languages import language_name
from apps.llm.operations import start_run
from apps.practice.models import Session
from apps.tracks.models import Track
from apps.tracks.queries import Pair, WordNeed

from ..briefs import Grammar, Word
from ..generator import WRITE_SENTENCE, SentenceBrief
from ..models import UpcomingSentence
from ..translations import Aim, Translation, Wording, translation_of
from .choosing import Way, directions_after, pairs_after

WORDS_OFFERED = 6
SENTENCES_A_WORD_RESTS = 2
SENTENCES_AVOIDED = 20
LONGEST_WORD = 100
"""An attached deck may hold whole paragraphs, which no sentence could use."""


def order_sentence(
    *, session: Session, track: Track, asked: Sequence[Translation], way: Way, now: datetime
) -> UpcomingSentence | None:
    """Sets the model writing for the pair in most need. None if there is nothing to test."""
    aims = (
        _aim(track, pair, asked, into_target=into_target)
        for pair in pairs_after(asked, track, now)
        for into_target in directions_after(asked, pair, way)
        if not pair.area or way != Way.BOTH or _words(pair, into_target=into_target)
    )
    aim = next((each for each in aims if each.targets), None)
    if aim is None:
        return None
    on_screen = [each.sentence for each in asked[-1:]]
    return order_for(aim, session=session, track=track, avoid=on_screen, now=now)


def order_for(
    aim: Aim, *, session: Session, track: Track, avoid: Sequence[str], now: datetime
) -> UpcomingSentence:
    """The sentence will be none of `avoid`, nor of the latest in the journal."""
    run = start_run(job=WRITE_SENTENCE, data=_brief(aim, track, avoid), owner=track.owner, now=now)
    return UpcomingSentence.objects.create(
        session=session, aim=aim.model_dump(mode="json"), run=run
    )


def as_written(upcoming: UpcomingSentence, track: Track) -> Translation:
    aim, written = Aim.model_validate(upcoming.aim), WRITE_SENTENCE.output_of(upcoming.run)
    aim.words = [word for word in aim.words if word.name in written.words_used]
    foreign = Wording(text=written.sentence, language=aim.language)
    native = Wording(text=written.translation, language=own_language(track))
    prompt, answer = (native, foreign) if aim.into_target else (foreign, native)
    return Translation(
        **dict(aim),
        prompt=prompt,
        answer=answer,
        key=[answer.text, *written.other_answers],
        run=upcoming.run.uuid,
    )


def own_language(track: Track) -> str:
    """English stands in for a learner who studies their own native language."""
    native = track.owner.native_language
    return "en" if native.partition("-")[0] == track.language else native


def _words(pair: Pair, *, into_target: bool) -> list[WordNeed]:
    words = pair.area.words if pair.area else []
    return [w for w in words if w.into_target == into_target and 0 < len(w.word) <= LONGEST_WORD]


def _aim(track: Track, pair: Pair, asked: Sequence[Translation], *, into_target: bool) -> Aim:
    # The last answer is not in yet, so the words it tests would still seem the weakest.
    resting = {word.name for each in asked[-SENTENCES_A_WORD_RESTS:] for word in each.words}
    words = _words(pair, into_target=into_target)
    words = [each for each in words if each.word not in resting] or words
    area = pair.area.area if pair.area else None
    return Aim.at(track, pair.factor, area, words[:WORDS_OFFERED], into_target=into_target)


def _brief(aim: Aim, track: Track, avoid: Sequence[str]) -> SentenceBrief:
    native, grammar = language_name(own_language(track)), aim.grammar
    entries = track.journal.select_related("attempt__exercise").order_by("-id")
    earlier = [translation_of(e.attempt) for e in entries[:SENTENCES_AVOIDED] if e.attempt]
    return SentenceBrief(
        language=track.language_name,
        native_language=native,
        answer_language=track.language_name if aim.into_target else native,
        level=track.level,
        goal=track.descriptor,
        topic=aim.area_name,
        grammar=Grammar(name=grammar.name, explanation=grammar.meaning) if grammar else None,
        words=[Word(word=each.name, meaning=each.meaning) for each in aim.words],
        avoid=list(dict.fromkeys([*avoid, *(each.sentence for each in earlier)])),
    )
