"""Which language a text is in, and which of its words only hold a sentence together."""

import math
import re
from collections import Counter
from functools import cache, lru_cache

import stopwordsiso

from .chinese import segmenter
from .spans import HAN, KANA

# The published English list also has "world", "fire" and "system", which can be what a text is
# about. So English has a strict list of its own, and the published one marks words as plain.
_ENGLISH = """
    a about above across after again against all almost along already also although always am
    amid among an and another any anyone anything are aren't around art as at be because been
    before behind being below beneath beside besides between beyond both but by can can't cannot
    could couldn't did didn't do does doesn't doing don't done dost doth down during each e'er
    either else enough ere etc even ever every everyone everything few for from had hadn't has
    hasn't hast hath have haven't having he hence her here hers herself him himself his how
    however i if in indeed instead into is isn't it its itself just least less lest let many may
    me might mine more most much must my myself nay ne'er neither never no none nor not nothing
    now o o'er of off often oh ah on once one ones only onto or other others our ours ourselves
    out over own per perhaps quite rather same several shall shalt she should shouldn't since so
    some someone something sometimes still such than that the thee their theirs them themselves
    then there therefore these they thine this those thou though through throughout thus thy till
    tis to too toward towards twas under unless until unto up upon us very via was wasn't we were
    weren't what whatever when where whereas whether which while whilst who whom whose why will
    wilt with within without won't would wouldn't ye yes yet you your yours yourself mr mrs
"""
_ENGLISH_GENERIC = """
    approach aspect chapter definition earlier examples figure idea issue note paper
    portion process proof question reason result sections sense solution step summary table tip
    type version warning
"""
_CLITIC = re.compile(r"'(?:s|d|ll|re|ve|m)$")
_NOT_A_NOUN = {
    "en": re.compile(r"..(?:[^pbimo]ly|[^e]ed|ous|ful|ible)$|n't$"),
    "es": re.compile(r"(?:mente|[aei]ndo|rá|rán|éis|[aei]rse)$"),
    "fr": re.compile(r"(?:aient|ait)$"),
    "ru": re.compile(r"(?:ть|ся|[аеиюуя]т|ы[йехм]|ого|ая|ое)$"),
    "ko": re.compile(r"[다고며서한된하]$"),
}
_SAMPLE = 20_000
_SURE = 60


def language_of(text: str, declared: str = "") -> str:
    """The ISO 639-1 code whose function words the text uses most; English if there are none.

    What its file has `declared` stands if the text bears that out, or if nothing can check it.
    """
    evidence = _evidence(text)
    likeliest = max(evidence, key=evidence.__getitem__)
    if declared and declared not in stopwordsiso.langs():
        return declared
    is_borne_out = declared and evidence.get(declared, 0) >= 0.8 * evidence[likeliest]
    return declared if is_borne_out else likeliest


def is_surely_not(language: str, text: str) -> bool:
    """False for a short text, for a neighbouring language, and for one that has no list."""
    evidence = _evidence(text)
    most = max(evidence.values())
    has_list = language in stopwordsiso.langs()
    return has_list and most >= _SURE and evidence.get(language, 0) < most / 3


def _evidence(text: str) -> dict[str, float]:
    sample = text[:_SAMPLE].casefold()
    letters = sum(character.isalpha() for character in sample)
    kana, han, hangul = (len(re.findall(f"[{each}]", sample)) for each in (KANA, HAN, "가-힣"))
    if kana + han + hangul > 0.3 * letters:
        return {"ko" if hangul > han else "ja" if kana > 0.1 * han else "zh": kana + han + hangul}
    counts = Counter(re.findall(r"[^\s\d.,;:!?()\"'’“”«»—]{2,}", sample))

    def evidence(language: str) -> float:
        # With dozens of languages on offer, any one short word belongs to some of them.
        head_start = 1.5 if language == "en" else 0
        found = counts.keys() & _function_words(language)
        return head_start + sum(math.sqrt(counts[word]) for word in found)

    return {language: evidence(language) for language in ["en", *sorted(stopwordsiso.langs())]}


def is_function_word(word: str, language: str) -> bool:
    word = word.casefold().replace("’", "'")
    if language == "en":
        word = _CLITIC.sub("", word)
    return word in _function_words(language) or (len(word) == 1 and word.isascii())


def is_plain_word(word: str, language: str) -> bool:
    """So common in the language that it seldom carries a text's meaning."""
    return word.casefold() in _common_words(language)


@lru_cache(maxsize=10_000)
def could_be_noun(word: str, language: str) -> bool:
    """False for what looks like a verb, an adverb or an adjective."""
    if language == "zh":
        tag: str = segmenter().tag(word)[-1][1]
        return tag.startswith(("n", "vn", "l", "i", "eng", "s", "t", "j"))
    return word[0].isupper() or not (language in _NOT_A_NOUN and _NOT_A_NOUN[language].search(word))


@cache
def _function_words(language: str) -> frozenset[str]:
    return frozenset(_ENGLISH.split()) if language == "en" else _common_words(language)


@cache
def _common_words(language: str) -> frozenset[str]:
    generic = _ENGLISH_GENERIC.split() if language == "en" else []
    return frozenset(stopwordsiso.stopwords(language)).union(generic)
