"""The letters of a language that a keyboard may lack."""

from collections import Counter
from functools import lru_cache
from uuid import UUID

from apps.lexicon.models import Sentence
from apps.lexicon.queries import ready_packs
from apps.material.lemmas import lower
from apps.material.words import base_code

from .models import curated_bundles

SENTENCES_SAMPLED = 3000
MAX_LETTERS = 50
"""A script with more needs an input method."""
MIN_SHARE = 0.00005
"""Rarer ones come from foreign names."""


def own_letters(language: str) -> str:
    pack = ready_packs().filter(language=base_code(language), sentence_count__gt=0).first()
    return _letters(base_code(language), pack.uuid if pack else None)


@lru_cache(maxsize=32)
def _letters(language: str, pack: UUID | None) -> str:
    bundle = curated_bundles().get(language)
    texts = [each.translation for each in bundle.sentences] if bundle else []
    texts += [each.word for each in bundle.words] if bundle else []
    if pack:
        sentences = Sentence.objects.filter(pack__uuid=pack).order_by("-number")
        texts += sentences.values_list("text", flat=True)[:SENTENCES_SAMPLED]
    found = Counter(filter(str.isalpha, lower("".join(texts), language)))
    least = MIN_SHARE * found.total()
    letters = sorted(each for each in found if not each.isascii() and found[each] >= least)
    return "".join(letters) if len(letters) <= MAX_LETTERS else ""
