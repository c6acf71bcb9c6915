"""Where a text is a list of answers rather than one answer."""

import re

from .articles import without_article
from .endings import ENDINGS, with_ending
from .formulas import has_prose, is_formula
from .languages import GREEK, Language
from .phrases import are_forms_of_one_word, is_one_utterance
from .presentation import lower_case
from .scripts import HAN
from .slashes import readings

MAX_WORDS_IN_A_LISTED_ANSWER = 2
ROUND_BRACKETS = r"[(（](?:[^()（）]|[(（][^()（）]*[)）])*[)）]"

_BRACKETS = re.compile(rf"{ROUND_BRACKETS}|\[[^\[\]]*\]")
_SEMICOLON = re.compile("[;；؛]")
_SEMICOLON_OR_SLASH = re.compile(rf"[;；؛]| [/／] |(?<=[{HAN}])\|")
_COMMA = re.compile(r"(?<!\d)[,，、،､]|[,，、،､](?!\d)")
_COMMA_OR_DOT = re.compile(f"{_COMMA.pattern}|[・･]")
_SENTENCE_MARK = re.compile(r"[!?！？。｡।؟]|[.．…][\"'’”“»« ]*$")
# A plural or a feminine, as dictionaries give it: -e, ¨-er, or a dash for no change.
_ENDING = re.compile(r"[-–¨\"]+ ?([^\W\d]{0,6})|(e|n|en|er|s|nen)")
# The dot also parts the words of a foreign name, which are longer than a kanji's readings.
_KATAKANA_WORD = re.compile("(?![ァ-ヶ][ャュョ]?[イウキクチツン]?$).*[ァ-ー].*")


def alternatives(text: str, language: Language) -> list[str]:
    if language is GREEK and text.endswith(";"):
        # Greek asks its questions with this mark.
        text = text.replace(";", "\N{GREEK QUESTION MARK}")
    return [
        reading
        for part in _parts(text)
        for listed in _listed(part, language)
        for reading in ([listed] if is_formula(listed) else readings(listed, language))
    ]


def split_at_semicolons(text: str) -> list[str]:
    return _split_outside_brackets(text, _SEMICOLON_OR_SLASH)


def split_at_commas(text: str) -> list[str]:
    return _split_outside_brackets(text, _COMMA_OR_DOT)


def _parts(text: str) -> list[str]:
    if not is_formula(text):
        return split_at_semicolons(text)
    for separator in (_SEMICOLON_OR_SLASH, _SEMICOLON):
        if _names_a_formula(parts := _split_outside_brackets(text, separator)):
            return parts
    return [text]


def _names_a_formula(parts: list[str]) -> bool:
    """As does "water; H₂O". Otherwise the separator is part of the formula."""
    return any(has_prose(part) and not is_formula(part) for part in parts)


def _listed(text: str, language: Language) -> list[str]:
    parts = split_at_commas(text)
    if len(parts) < 2 or (is_formula(text) and not _names_a_formula(parts)):
        return [text]
    if re.search("[・･]", text) and any(map(_KATAKANA_WORD.fullmatch, parts)):
        return _split_outside_brackets(text, _COMMA)
    answers: list[str] = []
    for part in parts:
        ending = None if _ENDING.fullmatch(parts[0]) else _ENDING.fullmatch(part)
        # With no dash it is an ending only after a German noun: der Platz, -ä, e.
        if not ending or (ending[2] and not re.match("d(er|ie|as) ", parts[0])):
            answers.append(part)
        elif ending[1] in ENDINGS and language.code != "de" and " " not in answers[-1]:
            answers.append(with_ending(answers[-1], ending[1], language))
    return answers if len(answers) == 1 or _is_list(answers, language) else [text]


def _split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    masked = _BRACKETS.sub(lambda brackets: "_" * len(brackets[0]), text)
    parts, start = [], 0
    for found in separator.finditer(masked):
        parts.append(text[start : found.start()].strip())
        start = found.end()
    return [part for part in (*parts, text[start:].strip()) if part]


def _is_list(parts: list[str], language: Language) -> bool:
    """Commas separate answers only between short parts of something that is not a sentence."""
    parts = [lower_case(_BRACKETS.sub("", part), language).strip() for part in parts]
    text = ", ".join(parts)
    if _SENTENCE_MARK.search(text) or text.endswith(";"):  # Greek's question mark, normalised.
        return False
    bare = [_bare(part, language) for part in parts if part]
    if any(len(part.split()) > MAX_WORDS_IN_A_LISTED_ANSWER for part in bare):
        return False
    spoken = [part.replace("’", "'") for part in parts if part]
    return len(bare) < 2 or not (is_one_utterance(spoken) or are_forms_of_one_word(bare, language))


def _bare(part: str, language: Language) -> str:
    return without_article(part.removeprefix(f"{language.infinitive_marker} "), language)
