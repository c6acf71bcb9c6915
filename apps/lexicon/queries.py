from collections.abc import Container, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from apps.material.lemmas import lemma_of, lower, other_lemmas
from apps.material.spans import Span
from apps.material.words import base_code, words_of

from .limits import MAX_WORD_LENGTH
from .models import NO_LEMMA, Pack, PackSettings, Sentence, Word
from .records import Languages


def ready_packs() -> QuerySet[Pack]:
    return Pack.objects.filter(status=Pack.Status.READY).order_by("language", "into")


def pack_of(language: str, into: str) -> Pack | None:
    return ready_packs().filter(language=base_code(language), into=base_code(into)).first()


def room_for(languages: Languages) -> int:
    """The bytes that this pair's pack may take, whatever it takes now."""
    others = Pack.objects.exclude(status=Pack.Status.REMOVED).exclude(**languages._asdict())
    used: int = others.aggregate(size=Sum("size", default=0))["size"]
    return max(PackSettings.current().max_bytes - used, 0)


def look_up(pack: Pack, text: str) -> list[Word]:
    """The words that this may be a form of, the likeliest first."""
    text = " ".join(text.replace("\0", " ").split())
    if not 0 < len(text) <= MAX_WORD_LENGTH:
        return []
    key = lower(text, pack.language)
    listed = pack.forms.filter(key=key).order_by("id").values_list("lemma", flat=True)
    by_rule = _lemmas_by_rule(text, pack.language)
    guesses = other_lemmas(by_rule[0], pack.language) if by_rule else []
    candidates = [*by_rule, text, *listed, *guesses]
    keys = [lower(each, pack.language) for each in candidates]

    def standing(word: Word) -> tuple[bool, int, bool, int]:
        is_in_other_case = word.lemma not in candidates
        return not word.stored_senses, keys.index(word.key), is_in_other_case, -word.count

    words = sorted(pack.words.filter(key__in=keys), key=standing)
    return words or list(pack.words.filter(key__in=_stem_keys(text, pack.language))[:1])


def _lemmas_by_rule(text: str, language: str) -> list[str]:
    """Punctuation, or an elided article, may have come with the word. A phrase has no lemma."""
    words = list(words_of(text, language))
    is_one_word = len(words) == 1 or (len(words) == 2 and text[words[0].end] in "'’")
    return [lemma_of(words[-1], language), words[-1].text] if is_one_word else []


def _stem_keys(text: str, language: str) -> list[str]:
    """Japanese endings are words of their own, as in 食べ|まし|た."""
    words: list[Span] = list(words_of(text, language))
    has_endings = len(words) > 1 and language == "ja"
    return [lemma_of(words[0], language)] if has_endings else []


def sentences_numbered(pack: Pack, numbers: Iterable[int]) -> list[Sentence]:
    """In that order."""
    numbers = list(numbers)
    found = {each.number: each for each in pack.sentences.filter(number__in=numbers)}
    return [found[number] for number in numbers if number in found]


def examples_of(pack: Pack, word: Word, count: int) -> list[Sentence]:
    return sentences_numbered(pack, word.examples[:count])


@dataclass(frozen=True)
class Choice:
    sentence: Sentence
    unknown: frozenset[str]
    """Its other lemmas that the learner does not know."""
    is_seen: bool


def choose_sentence(
    pack: Pack, word: Word, *, known: Container[str], seen: Container[str]
) -> Choice | None:
    """The word's easiest unseen sentence among those with the fewest other unknown words.

    `known` holds lemmas, and `seen` holds sentences' texts, which outlast a pack.
    """
    place = {number: index for index, number in enumerate(word.examples)}
    rows = pack.sentences.filter(number__in=place).values_list("number", "text", "lemmas")
    options = []
    for number, text, lemmas in rows:
        others = set(lemmas.split()) - {NO_LEMMA, word.lemma}
        options.append((frozenset(each for each in others if each not in known), text, number))
    if not options:
        return None
    unknown, text, number = min(
        options, key=lambda each: (each[1] in seen, len(each[0]), place[each[2]])
    )
    sentences = sentences_numbered(pack, [number])
    return Choice(sentences[0], unknown, text in seen) if sentences else None
