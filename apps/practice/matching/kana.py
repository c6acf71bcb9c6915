"""A card that teaches the kana themselves, where the other syllabary is no answer."""

import re

import jaconv

from .scripts import HAN
from .values import AnswerKey

_KANA_ONLY = re.compile("[ぁ-ゖァ-ー]+")
_ONE_SYLLABLE = re.compile(".[ぁぃぅぇぉゃゅょ]?")
_NAMES_A_SYLLABARY = re.compile("katakana|hiragana|カタカナ|かたかな|ひらがな|片仮名|平仮名")


def is_in_wrong_kana(typed: str, key: AnswerKey) -> bool:
    answer, prompt = jaconv.kata2hira(key.expected), jaconv.kata2hira(key.prompt.lower().strip())
    if not _KANA_ONLY.fullmatch(key.expected) or typed in (key.expected, *key.accepted):
        return False
    is_drill = (
        _NAMES_A_SYLLABARY.search(key.prompt.lower())
        or prompt in (answer, jaconv.kana2alphabet(answer))
        or (_ONE_SYLLABLE.fullmatch(answer) and not re.search(f"[{HAN}]", prompt))
    )
    return bool(is_drill) and jaconv.kata2hira(typed) == answer
