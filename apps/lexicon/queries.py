import math
import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from apps.content.batches import batches
from apps.material.lemmas import lemma_of, lower, other_lemmas
from apps.material.spans import Span
from apps.material.words import base_code, words_of

from .limits import MAX_WORD_LENGTH
from .models import NO_LEMMA, Pack, PackSettings, Sentence, Word
from .records import Languages

LastSeen = Callable[[Collection[str]], Mapping[str, float]]
"""Given sentences' texts, which outlast a pack, it gives a time for those that were seen."""
NEVER_AGAIN = math.inf
PLENTY_OF_SENTENCES = 20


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


def words_for(pack: Pack, forms: Iterable[str]) -> dict[str, Word]:
    """For many forms at once: the word that each is, or else is a form of, if it has a meaning."""
    found = {}
    for batch in batches(forms):
        lemmas = {form: [form, *_lemmas_by_rule(form, pack.language)[:1]] for form in batch}
        keys = {lower(each, pack.language) for own in lemmas.values() for each in own}
        words = pack.words.filter(key__in=keys).exclude(meaning="").defer("examples")
        by_spelling = {name: w for w in words.order_by("count") for name in (w.key, w.lemma)}
        for form, own in lemmas.items():
            spellings = [*own, *(lower(each, pack.language) for each in own)]
            if word := next(filter(None, map(by_spelling.get, spellings)), None):
                found[form] = word
    return found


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
    pack: Pack, word: Word, *, known: Container[str], last_seen: LastSeen, again: bool = False
) -> Choice | None:
    """The word's easiest unseen sentence among those with the fewest other unknown lemmas.

    Its first has it as the dictionary does, if an equally easy one can. Once all have been seen,
    it is the one seen longest ago. One with no translation is passed over.
    A word with few, which is being asked `again` on one day, keeps the one it has just had.
    """
    place = {number: index for index, number in enumerate(word.examples)}
    rows = pack.sentences.filter(number__in=place).exclude(translations=[])
    found = list(rows.values_list("number", "text", "lemmas"))
    seen = last_seen([text for _, text, _ in found])
    options = []
    for number, text, lemmas in found:
        others = set(lemmas.split()) - {NO_LEMMA, word.lemma}
        unknown = frozenset(each for each in others if each not in known)
        if (when := seen.get(text, 0)) < NEVER_AGAIN:
            forms = re.findall(r"\w+", lower(text, pack.language))
            is_inflected = not seen and word.key not in forms
            rank = (is_inflected, place[number])
            options.append((bool(when), len(unknown), when, rank, number, unknown))
    if not options:
        return None
    latest = max(options, key=lambda each: each[2])
    keeps_latest = again and latest[0] and len(options) < PLENTY_OF_SENTENCES
    is_seen, *_, number, unknown = latest if keeps_latest else min(options)
    sentences = sentences_numbered(pack, [number])
    return Choice(sentences[0], unknown, is_seen) if sentences else None


def wordings_of(pack: Pack, sentence: Sentence) -> list[str]:
    """It, and every other that the pack translates as it does."""
    return [sentence.text, *(each.text for each in sentences_numbered(pack, sentence.variants))]


def meanings_of(pack: Pack, lemmas: Collection[str]) -> dict[str, str]:
    words = pack.words.filter(key__in=[lower(lemma, pack.language) for lemma in lemmas])
    return {
        lemma: meaning
        for lemma, meaning in words.values_list("lemma", "meaning")
        if meaning and lemma in lemmas
    }


def credit_for(pack: Pack, *, words: Iterable[Word] = (), sentence: Sentence | None = None) -> str:
    """A line to show, or to keep, with their meanings and that sentence."""
    sources = {source.number: str(source) for source in pack.sources.all()}
    numbers = [word.senses[0].source if word.stored_senses else None for word in words]
    # A meaning that no dictionary gave was read off the sentences.
    if None in numbers and sentence is None:
        numbers += pack.sentences.values_list("source", flat=True)[:1]
    credits = [sources[each] for each in dict.fromkeys(numbers) if each in sources]
    if sentence:
        credits = [each for each in credits if each != sources[sentence.source]]
        by = f", sentence by {sentence.author}" if sentence.author else ""
        credits.append(f"{sources[sentence.source]}{by}")
    return f"From {'; '.join(credits)}" if credits else ""
