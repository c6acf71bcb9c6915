"""Plain words for why an answer is wrong."""

from . import guards
from .forms import Form


def mistake(typed: Form, form: Form) -> str:
    if form.language.is_formula:
        return "not the answer"
    typed_words, words = typed.text.split(), form.text.split()
    added, missing = set(typed_words) - set(words), set(words) - set(typed_words)
    if added and missing and added | missing <= form.language.articles:
        return "different article"
    if guards.numbers(form.text) and guards.numbers(typed.text) != guards.numbers(form.text):
        return "different number"
    if guards.symbols(form.text) and guards.symbols(typed.text) != guards.symbols(form.text):
        return "different symbol"
    if sorted(typed_words) == sorted(words):
        return "words in a different order"
    if missing and not added:
        return "part of the answer is missing"
    if added and not missing:
        return "more than the answer"
    return "not the answer"
