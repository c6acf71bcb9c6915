"""Every way in which an answer may be typed."""

import re
import sys
from dataclasses import dataclass

from .alternatives import alternatives
from .articles import leading_article
from .brackets import variants
from .formulas import is_formula
from .languages import Language, for_formulas
from .presentation import normalised, visible
from .scripts import language_of

_BRACKET = re.compile("[()（）]")


@dataclass(frozen=True)
class Form:
    written: str
    text: str
    language: Language
    # The alternative, brackets and all, of which this is one form.
    source: str

    @property
    def article(self) -> str:
        return leading_article(self.text, self.language)


def form_of(written: str, language: Language, source: str = "") -> Form:
    text = written if language.is_formula else _BRACKET.sub("", written)
    return Form(written, normalised(text, language), language, source)


def longest_match(typed: str) -> int:
    """Marks, articles and punctuation never make a form longer, so longer ones need no reading."""
    return 4 * len(typed) + 20


def forms_of(
    answer: str, code: str, typed: str, *, longest: int = sys.maxsize, is_sequence: bool = False
) -> list[Form]:
    """The whole answer and each of its alternatives, with and without what is in brackets."""
    answer = visible(answer)
    language = language_of(answer, code)
    if is_sequence:
        sources = [answer.replace(", ", joint) for joint in (", ", " / ", " and ")]
    else:
        sources = [*alternatives(answer, language), answer]
    forms = (
        form_of(variant, for_formulas(language) if is_formula(variant) else language, source)
        for source in dict.fromkeys(sources)
        for variant in variants(source, language, typed)
        if len(variant) <= longest
    )
    return [form for form in forms if form.text]
