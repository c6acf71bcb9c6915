"""What the marker may look up: the language's pack or, with none, its bundle's words."""

from collections import defaultdict

from apps.lexicon.queries import look_up, pack_of
from apps.material.lemmas import lower
from apps.material.words import base_code
from apps.tracks.headwords import headword_of
from apps.tracks.models import curated_bundles

from .rules.alignment import Word
from .rules.glossary import Glosses, fits_for
from .rules.marker import Marked, Question


def mark(typed: str, question: Question, *, into_target: bool) -> Marked:
    languages = (question.language, question.prompt_language)
    glosses = _glosses(*(languages if into_target else languages[::-1]))
    return Marked(typed, question, fits_for(question, glosses, into_target=into_target))


def _glosses(language: str, into: str) -> Glosses:
    bundle = curated_bundles().get(language) if base_code(into) == "en" else None
    listed = defaultdict(list)
    for each in bundle.words if bundle else ():
        listed[lower(headword_of(each.word, language), language)].append(each.meaning)

    def glosses(word: Word) -> list[str]:
        pack = pack_of(language, into)
        found = look_up(pack, word.text) if pack else []
        senses = [sense.text for each in found for sense in each.senses]
        meanings = [each.meaning for each in found if each.meaning]
        return [*listed[word.lemma], *listed[word.small], *meanings, *senses]

    return glosses
