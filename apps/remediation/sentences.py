"""Which of a grammar point's sentences its practice uses, and which are left for its check."""

import json

from apps.drills.sentences.built_in import Stock, flagged_by
from apps.tracks.bundles import Factor, Sentence

from .evidence import MISSES_WEIGHED
from .models import ErrorEpisode
from .slips import words_in
from .subjects import MAX_SENTENCES


def for_practice(episode: ErrorEpisode, factor: Factor, language: str) -> list[Sentence]:
    """Those that were missed come first, as the learner has met them already."""
    flagged = flagged_by(episode.owner_id, language)
    ordered = dict.fromkeys([*_missed(episode, factor), *factor.sentences])
    usable = [sentence for sentence in ordered if sentence.key not in flagged] or list(ordered)
    return usable[: min(MAX_SENTENCES, len(usable) - 1) or 1]


def for_check(episode: ErrorEpisode, factor: Factor, stock: Stock) -> list[Sentence]:
    """The best first: new to the practice and the learner, with a form that they missed."""
    steps = episode.interventions.order_by("-id").values_list("steps", flat=True)
    latest, *earlier = (json.dumps(each, ensure_ascii=False) for each in steps)
    missed = _missed(episode, factor)
    missed_words = {word for sentence in missed for word in _marked_words(sentence)}

    def rank(sentence: Sentence) -> tuple[bool, bool, bool, bool, float]:
        return (
            _is_in(sentence, latest),
            sentence in missed or any(_is_in(sentence, each) for each in earlier),
            stock.is_fresh_in_mind(sentence),
            missed_words.isdisjoint(_marked_words(sentence)),
            stock.last_had(sentence),
        )

    return sorted(factor.sentences, key=rank)


def _missed(episode: ErrorEpisode, factor: Factor) -> list[Sentence]:
    """The latest first."""
    by_key = {sentence.key: sentence for sentence in factor.sentences}
    misses = episode.misses.order_by("-id")[:MISSES_WEIGHED]
    keys = misses.values_list("attempt__journal_entry__sentence_key", flat=True)
    return [by_key[key] for key in keys if key in by_key]


def _marked_words(sentence: Sentence) -> list[str]:
    return words_in(" ".join(sentence.forms))


def _is_in(sentence: Sentence, steps: str) -> bool:
    """Steps that show a sentence with gaps show its English too."""
    texts = (sentence.english, sentence.translation)
    return any(json.dumps(text, ensure_ascii=False) in steps for text in texts)
