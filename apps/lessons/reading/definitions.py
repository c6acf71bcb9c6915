"""The term that a sentence defines, in languages that have no rules of their own as English has."""

import re
from dataclasses import dataclass

from apps.material.language import could_be_noun, is_plain_word
from apps.material.spans import Span, span_of

from .key_words import carries_meaning, compounds_of


@dataclass(frozen=True)
class _Phrasing:
    articles: str
    follows_term: str
    precedes_term: str


_PHRASINGS = {
    "es": _Phrasing(
        "el|la|los|las|un|una",
        "es (?:una?|el|la)|son (?:los|las|unos|unas)|se define como|consiste en|significa",
        "se (?:llaman?|denominan?)|(?:llamad|denominad)[oa]s?|conocid[oa]s? como|se conoce como",
    ),
    "fr": _Phrasing(
        "le|la|les|l|un|une",
        "est (?:une?|le|la|l)|sont (?:des|les)|désigne|signifie",
        "appelée?s?|nommée?s?|on appelle",
    ),
    "de": _Phrasing(
        "der|die|das|ein|eine",
        "ist (?:eine?|der|die|das)|sind die|bezeichnet|bedeutet",
        "nennt man|so ?genannte[nmrs]?",
    ),
    "it": _Phrasing(
        "il|lo|la|i|gli|le|l|un|una", "è (?:un[ao]?|il|lo|la|l)", "chiamat[oaie]|si chiama"
    ),
    "pt": _Phrasing("o|a|os|as|um|uma", "é (?:uma?|o|a)|são (?:os|as)", "chamad[oa]s?(?: de)?"),
    "nl": _Phrasing("de|het|een", "is (?:een|de|het)", "noemt men|zogenaamde"),
    "ru": _Phrasing("", "[—–] это|представляет собой", "называ[ею]тся|называют|называем[а-я]+"),
    "zh": _Phrasing("", "是指|指的是|是", "称为|稱為|称作|叫做|叫作"),
    "ja": _Phrasing("", "とは", ""),
}
_CLAUSE_BREAK = re.compile(r"[,，、;:]")
_ASIDE = re.compile(r"(?:\s?[(（][^()（）]{0,80}[)）]|, (?:which|or|also) [^,]{0,80},)\s?$")
_LABEL = re.compile(r"([^:：,.“\"]{2,50}?)(?:: |：| [-–=] )(?=\S)")
_LINKS = {"of", "de", "del", "di", "da", "du"}


def defined_term(sentence: str, language: str) -> Span | None:
    """The term in "X is a …" or "… is called X". Offsets count in `sentence`."""
    if language not in _PHRASINGS:
        return None
    phrasing = _PHRASINGS[language]
    edge = "" if language in {"zh", "ja"} else r"(?:(?<!\w)|(?!\w))"
    if verb := re.search(rf"{edge}(?:{phrasing.follows_term}){edge}", sentence):
        term = _subject(sentence, verb.start(), language)
        if term and len(list(compounds_of(sentence[verb.end() :], language))) >= 3:
            return term
    verb = re.search(rf"{edge}(?:{phrasing.precedes_term}){edge}", sentence, re.IGNORECASE)
    return _name(sentence, verb.end(), language) if verb and phrasing.precedes_term else None


def labelled_term(sentence: str, language: str) -> Span | None:
    """The term in "X: …", a glossary entry in the middle of prose."""
    label = _LABEL.match(sentence)
    words = list(compounds_of(label[1], language)) if label else []
    if not label or not _is_term(words, language) or is_plain_word(label[1], language):
        return None
    return span_of(sentence, *label.span(1)) if len(sentence) > 2 * label.end() else None


def _subject(sentence: str, end: int, language: str) -> Span | None:
    before = _ASIDE.sub("", sentence[:end], count=1)
    clauses = _CLAUSE_BREAK.split(before)
    # Past an opening phrase such as "In mathematics,", the verb is no longer the main one.
    if len(clauses) > 2 or (len(clauses) == 2 and len(clauses[0]) > 30):
        return None
    offset = len(before) - len(clauses[-1])
    words = _without_article(list(compounds_of(clauses[-1], language)), language)
    if not _is_term(words, language):
        return None
    return span_of(sentence, offset + words[0].start, offset + words[-1].end)


def _name(sentence: str, start: int, language: str) -> Span | None:
    rest = sentence[start:]
    name: list[Span] = []
    for word in _without_article(list(compounds_of(rest, language))[:4], language):
        parted = name and rest[name[-1].end : word.start].strip()
        if parted or not carries_meaning(word.text, language):
            break
        name.append(word)
    # With no mark or function word after it, where the name stops is anyone's guess.
    if len(name) > 2 and rest[name[-1].end : name[-1].end + 1] == " ":
        del name[1:]
    if not _is_term(name, language) or name[0].start > 8:
        return None
    return span_of(sentence, start + name[0].start, start + name[-1].end)


def _without_article(words: list[Span], language: str) -> list[Span]:
    articles = _PHRASINGS[language].articles.split("|")
    return words[1:] if words and words[0].text.lower() in articles else words


def _is_term(words: list[Span], language: str) -> bool:
    return (
        1 <= len(words) <= 4
        and all(carries_meaning(word.text, language) or word.text in _LINKS for word in words)
        and could_be_noun(words[-1].text, language)
        and not {words[0].text, words[-1].text} & _LINKS
        and not (len(words) > 1 and all(is_plain_word(word.text, language) for word in words))
    )
