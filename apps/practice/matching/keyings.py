"""Text that looks the same, or is as right, whichever keys were pressed for it."""

import re
import unicodedata

from .languages import Language

_OTHER_LETTERS = str.maketrans(
    {"ک": "ك", "ی": "ي", "ۀ": "ه", "µ": "μ", "℃": "°c", "װ": "וו", "ױ": "וי", "ײ": "יי"}
    # Thai and Lao am are a ring and a vowel, and some type them so.
    | {"ำ": "\u0e4dา", "ຳ": "\u0ecdາ", "แ": "เเ", "ແ": "ເເ"}
)
_THAI_MARKS = re.compile("[\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb4-\u0ebc\u0ec8-\u0ecd]{2,}")
_TONES = "[\u0300\u0301\u0303\u0309\u0323]"
_EARLY_TONE = re.compile(rf"(?:(o)({_TONES})([ae])|(u)({_TONES})(y))(?![\w\u0300-\u036f])")
_FINAL_Y = re.compile(rf"(?<![\w\u0300-\u036f])([hklmst])y(?={_TONES}?(?![\w\u0300-\u036f]))")


def one_keying(text: str, language: Language) -> str:
    """For text in lower case."""
    if text.isascii() and language.code != "vi":
        return text
    text = re.sub("(?<=[א-ת])''", "", text.translate(_OTHER_LETTERS))
    text = _THAI_MARKS.sub(lambda marks: "".join(sorted(set(marks[0]))), text)
    # A card with no language is taken for English.
    if language.code in ("vi", "en"):
        text = _EARLY_TONE.sub(r"\1\3\2\4\6\5", unicodedata.normalize("NFD", text))
    if language.code == "vi":
        text = _FINAL_Y.sub(r"\1i", text).replace("ð", "đ")
    return unicodedata.normalize("NFC", text)
