"""A sentence for a search that is sound, but may not mean what its writer meant."""

from datetime import datetime
from difflib import get_close_matches

from apps.accounts.models import Learner

from .conditions import KEYWORDS, NAMES, items, text
from .conditions.base import Library
from .errors import SearchError, quotation
from .syntax import Not, Term, parse, requirements


def advice_for(learner: Learner, search: str, now: datetime, *, has_results: bool) -> str:
    try:
        node = parse(search)
    except SearchError:
        return ""
    if isinstance(node, Not) and isinstance(node.part, Term) and _is_bare_word(node.part):
        word = node.part.written
        return (
            f"{quotation(f'-{word}')} leaves out whatever has {quotation(word)}. "
            "To look for it with its hyphen, put it between quotation marks."
        )
    if has_results:
        return ""
    library = Library(learner, now)
    terms = (part for part in requirements(node) if isinstance(part, Term) and part.name)
    return next(filter(None, (_why_nothing(term, library) for term in terms)), "")


def _is_bare_word(term: Term) -> bool:
    return not term.name and not term.is_quoted


def _why_nothing(term: Term, library: Library) -> str:
    name = term.name.lower()
    if name == "deck" and term.value != "*" and not items.decks_called(term.value, library):
        return (
            f"No deck is called {quotation(term.value)}. Give its whole name, as in "
            "deck:German::Verbs, and put one with spaces between quotation marks."
        )
    if name in KEYWORDS or not name.isalpha() or text.has_field(term.name, library):
        return ""
    guess = "".join(f" Did you mean “{each}:”?" for each in get_close_matches(name, NAMES, 1))
    return (
        f"No field is called {quotation(term.name)}, "
        f"so {quotation(term.text)} was looked for as text.{guess}"
    )
