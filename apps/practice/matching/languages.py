"""What the rules need to know about each language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from . import contractions


@dataclass(frozen=True, eq=False)
class Language:
    code: str = ""
    # The rules for a formula among this language's words.
    is_formula: bool = False
    articles: frozenset[str] = frozenset()
    infinitive_marker: str = ""
    group_separator: str = ""
    has_spaces: bool = True
    has_dotless_i: bool = False
    # Letters and marks that either side may write the other way, or leave out.
    same_letters: Mapping[str, str] = field(default_factory=dict)
    # What people type when their keyboard lacks the card's letter.
    keyboard_spellings: Mapping[str, str] = field(default_factory=dict)
    contractions: Mapping[str, str] = field(default_factory=dict)
    # Negations are listed without accents. Short ones need no entry: they allow no edit.
    negations: frozenset[str] = frozenset()
    negating_prefixes: frozenset[str] = frozenset()
    negating_infixes: frozenset[str] = frozenset()


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STRESS_MARK = "\N{COMBINING ACUTE ACCENT}"

PLAIN = Language()
PINYIN = Language(has_spaces=False)
CHINESE = Language("zh", has_spaces=False, group_separator=",")
JAPANESE = Language("ja", has_spaces=False, group_separator=",")
GREEK = Language("el", articles=_set("ο η το"), group_separator=".", negations=_set("ποτε τιποτα"))

_RULES = {
    "en": Language(
        articles=_set("a an the"),
        infinitive_marker="to",
        group_separator=",",
        contractions=contractions.ENGLISH,
        negations=_set("not never none nothing nobody nowhere neither cannot"),
        negating_prefixes=_set("un in im il ir non dis a"),
    ),
    "de": Language(
        articles=_set("der die das den dem des ein eine"),
        group_separator=".",
        keyboard_spellings={"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"},
        contractions=contractions.GERMAN,
        negations=_set("nicht nichts nie niemals kein keine keinen keinem keiner keines weder"),
        negating_prefixes=_set("un"),
    ),
    "es": Language(
        articles=_set("el la los las un una"),
        group_separator=".",
        negations=_set("nunca nada nadie jamas ningun ninguno ninguna tampoco"),
        negating_prefixes=_set("in im des"),
    ),
    "fr": Language(
        articles=_set("le la les l' un une"),
        group_separator=" ",
        keyboard_spellings={"œ": "oe"},
        negations=_set("pas jamais rien aucun aucune nest nai nas nont netait navons navez"),
        negating_prefixes=_set("in im"),
    ),
    "it": Language(
        articles=_set("il lo la i gli le l' un uno una un'"),
        group_separator=".",
        negations=_set("non mai niente nulla nessuno nessuna"),
        negating_prefixes=_set("in im dis"),
    ),
    "pt": Language(
        articles=_set("o a os as um uma"),
        group_separator=".",
        negations=_set("nao nunca nada ninguem nenhum nenhuma"),
        negating_prefixes=_set("in im des"),
    ),
    "nl": Language(
        articles=_set("de het een"),
        group_separator=".",
        negations=_set("niet niets geen nooit"),
        negating_prefixes=_set("on"),
    ),
    "sv": Language(
        infinitive_marker="att", group_separator=" ", negations=_set("inte ingen inget aldrig")
    ),
    "pl": Language(
        group_separator=" ", negations=_set("nie nigdy nikt"), negating_prefixes=_set("nie")
    ),
    "ru": Language(
        group_separator=" ",
        same_letters={"ё": "е", STRESS_MARK: ""},
        negations=_set("нет никогда ничего никто нельзя"),
        negating_prefixes=_set("не"),
    ),
    "uk": Language(
        group_separator=" ", same_letters={STRESS_MARK: ""}, negating_prefixes=_set("не")
    ),
    "tr": Language(
        group_separator=".",
        has_dotless_i=True,
        negations=_set("degil yok hayir"),
        negating_infixes=_set("miyor muyor medi madi memis mamis meyece mayaca"),
    ),
    "fa": Language(group_separator=",", same_letters={"ى": "ي", "\N{ARABIC HAMZA ABOVE}": ""}),
    **dict.fromkeys(["yue", "th", "lo"], Language(has_spaces=False, group_separator=",")),
    **dict.fromkeys(["ar", "he", "hi", "ko"], Language(group_separator=",")),
}
LANGUAGES = {code: replace(rules, code=code) for code, rules in _RULES.items()}
LANGUAGES |= {language.code: language for language in (GREEK, JAPANESE, CHINESE)}


@lru_cache
def language_for(code: str) -> Language:
    return LANGUAGES.get(code) or Language(code)


@lru_cache
def for_formulas(language: Language) -> Language:
    return Language(language.code, is_formula=True, group_separator=language.group_separator)
