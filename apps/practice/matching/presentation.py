"""Step 1: remove what is only presentation."""

import re
import unicodedata

from . import pinyin
from .keyings import one_keying
from .languages import PINYIN, Language
from .notation import keyboard_form
from .scripts import language_of

SYMBOL = re.compile(r"[+#%$€=<>*/°&]")

# Other widths, subscripts, and the joined shapes of Hebrew and Arabic letters.
_OTHER_SHAPES = re.compile("[\uff00-\uffef₀-₉\ufb1d-\ufdff\ufe70-\ufefc]+")
_QUOTES_AND_DASHES = str.maketrans(
    dict.fromkeys("’‘ʼ׳", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u05be", "-")
    | dict.fromkeys('"„“”‟«»‹›「」『』《》〝〞〟״', "")
    | {"\N{ARABIC DECIMAL SEPARATOR}": ".", "\N{ARABIC THOUSANDS SEPARATOR}": ","}
)
# Between digits . , and : belong to the number, as does the point of .5
_PUNCTUATION = re.compile(r"((?<=\d)[.,:](?=\d)|(?<!\S)\.(?=\d))|[.,!?¿¡;:…。、।؟،]")
_SPACED_SYMBOL = re.compile(f" ?({SYMBOL.pattern}) ?")


def normalise(text: str, language: str = "") -> str:
    """Two texts that differ only in presentation come out equal."""
    return normalised(text, language_of(text, language))


def normalised(text: str, language: Language) -> str:
    if language.is_formula:
        return _plain_numbers(keyboard_form(visible(text)), language)
    text = _OTHER_SHAPES.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = one_keying(lower_case(visible(text), language).translate(_QUOTES_AND_DASHES), language)
    if language is PINYIN:
        text = pinyin.with_tone_marks(text)
    text = _plain_numbers(text, language)
    text = _PUNCTUATION.sub(lambda mark: mark[1] or "", text)
    text = (" " if language.has_spaces else "").join(text.split())
    text = _SPACED_SYMBOL.sub(r"\1", text)
    if language.infinitive_marker:
        text = text.removeprefix(f"{language.infinitive_marker} ")
    return text


def visible(text: str) -> str:
    """The text in NFC, with single spaces and without format characters such as soft hyphens."""
    hidden = {ord(char): None for char in set(text) if unicodedata.category(char) == "Cf"}
    return unicodedata.normalize("NFC", " ".join(text.translate(hidden).split()))


def lower_case(text: str, language: Language) -> str:
    if language.has_dotless_i:
        text = text.replace("I", "ı")
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower().replace("ς", "σ"))


def _plain_numbers(text: str, language: Language) -> str:
    text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)
    if not language.group_separator:
        return text
    return re.sub(rf"(?<=\d){re.escape(language.group_separator)}(?=\d{{3}}(?!\d))", "", text)
