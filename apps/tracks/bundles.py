"""Reads the curated language bundles, one TOML file each. docs/packs.md gives the format."""

import itertools
import math
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Literal, Self

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

MAX_WORDINGS = 200
CHOICE = re.compile(r"\{([^{}]*)\}")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""Scripts that put no spaces between words."""
SPACED_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]"
_NOT_INSIDE_A_WORD = rf"(?!(?<={SPACED_LETTER}){SPACED_LETTER})"


class BundleError(ValueError):
    """A file is not a valid bundle; the message names the file and the fault."""


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        """Compare levels by this: as strings they sort alphabetically."""
        return list(Level).index(self)


def spell_out(pattern: str) -> list[str]:
    """Every wording of "{I am|I'm} here{ now|}.", starting with the one of all first choices."""
    # Splitting leaves fixed text at the even places and the choices at the odd ones.
    parts = CHOICE.split(pattern)
    if set("{|}") & set("".join(parts[::2])):
        raise ValueError(f"write choices as {{a|b}}, with no nesting: {pattern}")
    choices = [part.split("|") for part in parts]
    if math.prod(map(len, choices)) > MAX_WORDINGS:
        raise ValueError(f"more than {MAX_WORDINGS} wordings: {pattern}")
    return ["".join(wording) for wording in itertools.product(*choices)]


def places_of(forms: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Where each form starts and ends: its first whole occurrence after the form before it."""
    places, start = [], 0
    for form in forms:
        whole = f"(?V1){_NOT_INSIDE_A_WORD}{regex.escape(form)}{_NOT_INSIDE_A_WORD}"
        found = regex.search(whole, text, pos=start)
        if found is None:
            raise ValueError(f"forms must be whole words of “{text}”, in order: {form}")
        places.append(found.span())
        start = found.end()
    return places


def _spell_out_all(patterns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(wording for pattern in patterns for wording in spell_out(pattern)))


def _require_unique(kind: str, keys: Iterable[str]) -> None:
    if repeated := [key for key, count in Counter(keys).items() if count > 1]:
        raise ValueError(f"repeated {kind} key: {', '.join(repeated)}")


Key = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]
Text = Annotated[str, Field(min_length=1, max_length=1000)]
Wordings = Annotated[tuple[Text, ...], Field(min_length=1), AfterValidator(_spell_out_all)]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Word(_Frozen):
    key: Key
    word: Text
    meaning: Text
    reading: str = ""
    note: str = ""


class Area(_Frozen):
    key: Key
    name: Text
    words: tuple[Word, ...]


class Sentence(_Frozen):
    key: Key
    english_wordings: Wordings = Field(validation_alias="english")
    translations: Wordings
    reading: str = ""
    words: tuple[Key, ...] = Field(min_length=1)
    forms: tuple[Text, ...] = ()
    """The pieces of the shown translation that carry the factor, in order."""

    @model_validator(mode="after")
    def _forms_are_in_the_translation(self) -> Self:
        places_of(self.forms, self.translation)
        return self

    @property
    def english(self) -> str:
        """The English to show."""
        return self.english_wordings[0]

    @property
    def translation(self) -> str:
        """The translation to show."""
        return self.translations[0]

    @property
    def answers(self) -> tuple[str, ...]:
        """What a learner may type: any translation, or the reading."""
        return (*self.translations, self.reading) if self.reading else self.translations


class Factor(_Frozen):
    key: Key
    name: Text
    level: Level
    explanation: Text
    builds_on: tuple[Key, ...] = ()
    sentences: tuple[Sentence, ...]


class Bundle(_Frozen):
    format: Literal[1]
    code: Text
    name: Text
    provenance: Text
    areas: tuple[Area, ...]
    factors: tuple[Factor, ...]

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for area in self.areas for word in area.words)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for factor in self.factors for sentence in factor.sentences)

    @model_validator(mode="after")
    def _keys_are_unique(self) -> Self:
        _require_unique("area", (area.key for area in self.areas))
        _require_unique("word", (word.key for word in self.words))
        _require_unique("factor", (factor.key for factor in self.factors))
        _require_unique("sentence", (sentence.key for sentence in self.sentences))
        return self

    @model_validator(mode="after")
    def _sentences_use_known_words(self) -> Self:
        known = {word.key for word in self.words}
        for sentence in self.sentences:
            if unknown := sorted(set(sentence.words) - known):
                raise ValueError(f"{sentence.key} uses an unknown word: {', '.join(unknown)}")
        return self

    @model_validator(mode="after")
    def _factors_build_on_earlier_ones(self) -> Self:
        """This rules out cycles, and makes the file's order a teaching order."""
        earlier: set[str] = set()
        for factor in self.factors:
            if missing := sorted(set(factor.builds_on) - earlier):
                raise ValueError(f"{factor.key} must come after {', '.join(missing)}")
            earlier.add(factor.key)
        return self


def read_bundle(path: Path) -> Bundle:
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
        bundle = Bundle.model_validate(tomllib.loads(text))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise BundleError(f"{path.name} is not TOML in UTF-8: {error}") from error
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "keys"
        raise BundleError(f"{path.name}, {place}: {fault['msg']}") from error
    if bundle.code != path.stem:
        raise BundleError(f"{path.name} must be named after its code: {bundle.code}.toml")
    return bundle


@cache
def load_bundles(folder: Path) -> Mapping[str, Bundle]:
    """The folder's bundles by language code, in order of name. Read once per process."""
    bundles = sorted(map(read_bundle, folder.glob("*.toml")), key=lambda bundle: bundle.name)
    return MappingProxyType({bundle.code: bundle for bundle in bundles})
