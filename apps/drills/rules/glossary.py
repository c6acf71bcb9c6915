"""Whether a word of an answer can translate anything in its prompt."""

from collections.abc import Callable
from functools import cache

from apps.lexicon.phrases import words_to_match
from apps.material.language import is_function_word

from .alignment import Word, words_in
from .marker import Fits, Question

Glosses = Callable[[Word], list[str]]
"""All that a dictionary says a word of the language being learnt can mean."""
MAX_WORDS_OF_MEANING = 15
"""A word that takes more to explain has uses that no dictionary lists."""


def fits_for(question: Question, glosses: Glosses, *, into_target: bool) -> Fits:
    """Nothing is looked up until the marker asks."""
    native = question.prompt_language if into_target else question.language

    @cache
    def meanings(word: Word) -> set[str]:
        return words_to_match(" ".join(glosses(word)), native) - {"to", "a", "an", "the", "of"}

    def fits_prompt(word: Word) -> bool | None:
        if not (question.prompt and meanings(word)):
            return None
        if meanings(word) & words_to_match(question.prompt, native):
            return True
        return False if len(meanings(word)) <= MAX_WORDS_OF_MEANING else None

    def is_meant_by_prompt(word: Word) -> bool | None:
        asked = words_in(question.prompt, question.prompt_language)
        if any({word.small, word.lemma} & meanings(each) for each in asked):
            return True
        content = [each for each in asked if len(each.text) > 3]
        is_sure = content and all(map(meanings, content))
        return False if is_sure and not is_function_word(word.small, native) else None

    return fits_prompt if into_target else is_meant_by_prompt
