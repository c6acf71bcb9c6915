"""Making, listing and choosing sets."""

import re

from rapidfuzz import process

from apps.accounts.languages import language_name
from apps.content import tree
from apps.content.limits import MAX_DECK_NAME_LENGTH
from apps.content.models import Deck
from apps.content.queries import deck_named, decks_called, word_decks
from apps.leitner.deck_counts import DeckCounts, deck_counts
from apps.leitner.workload import Workload
from apps.memory.operations.decks import create_deck
from apps.memory.schedulers import Fibonacci
from apps.portability.deck_json.values import language_code

from ..replies import Line, Refusal, entry_count, line, named
from .base import Turn, plain
from .quizzes import finish

MOST_SETS_LISTED = 200
MOST_NAMESAKES = 10
IN_QUOTES = re.compile('["“„«]([^"“”]+)["”“»]')


def create(turn: Turn, argument: str) -> list[Line]:
    try:
        name, main, target = plain(argument).rsplit(maxsplit=2)
    except ValueError:
        raise Refusal(
            "Give a name and two language codes, as in “study create German basics en de”."
        ) from None
    try:
        main, target = language_code(main), language_code(target)
    except ValueError as error:
        raise Refusal(f"{error}. End with two, as in “study create German en de”.") from error
    name = _unquoted(name)
    if not 0 < len(name) <= MAX_DECK_NAME_LENGTH:
        raise Refusal(f"A deck's name has from 1 to {MAX_DECK_NAME_LENGTH} characters.")
    if deck_named(turn.learner, name):
        raise Refusal("“", named(name), "” already exists. “study set NAME” switches to it.")
    deck = create_deck(
        owner=turn.learner,
        name=name,
        now=turn.now,
        scheduler=Fibonacci.name,
        front_language=main,
        back_language=target,
        asks=Deck.Asks.BOTH,
        ask_by=Deck.AskBy.TYPED,
    )
    languages = f"{language_name(main)} → {language_name(target)}"
    return [
        *activate(turn, deck),
        line("Created “", named(deck.name), f"” ({languages}). It is now the active deck."),
        line("Add words with “study add SOURCE = TARGET”."),
    ]


def list_sets(turn: Turn, argument: str) -> list[Line]:
    decks = {deck.pk: deck for deck in word_decks(turn.learner)}
    if not decks:
        raise Refusal("You have no decks yet. Make one with “study create NAME MAIN TARGET”.")
    lines = [line("Your sets:")]
    counts = list(deck_counts(Workload(turn.learner, turn.now)).values())
    # Of a large tree, the upper part says most.
    listed = {each.deck for each in sorted(counts, key=_depth)[:MOST_SETS_LISTED]}
    for each in (each for each in counts if each.deck in listed):
        deck = decks[each.deck.pk]
        languages = f"{deck.front_language or '?'} → {deck.back_language or '?'}"
        state = " (archived)" if deck.archived else ""
        active = " (active)" if deck == turn.conversation.deck else ""
        lines.append(
            line("• ", named(deck.name), f": {languages}, {entry_count(each.items)}{state}{active}")
        )
    if len(decks) > MOST_SETS_LISTED:
        lines.append(line(f"The Library shows the other {len(decks) - MOST_SETS_LISTED:,}."))
    return lines


def _depth(counts: DeckCounts) -> tuple[bool, int]:
    return counts.deck.archived, len(counts.deck.path)


def choose(turn: Turn, argument: str) -> list[Line]:
    name = plain(argument)
    if not name:
        raise Refusal("Which deck? Send “study set NAME”; “study list” shows the names.")
    decks = {plain(deck.name).casefold(): deck for deck in word_decks(turn.learner).reverse()}
    if deck := decks.get(name.casefold()) or decks.get(_unquoted(name).casefold()):
        return switch(turn, deck)
    match decks_called(turn.learner, _unquoted(name)):
        case [deck]:
            return switch(turn, deck)
        case [_, _, *_] as several:
            choices = (line("study set ", named(each.name)) for each in several[:MOST_NAMESAKES])
            return [line("Several decks have that name. Say which:"), *choices]
    missing = ("There is no deck called “", named(name), "”. ")
    near = process.extractOne(name[:MAX_DECK_NAME_LENGTH].casefold(), list(decks), score_cutoff=70)
    if near:
        raise Refusal(*missing, "Did you mean “", named(decks[near[0]].name), "”?")
    raise Refusal(*missing, "“study list” shows the names.")


def switch(turn: Turn, deck: Deck) -> list[Line]:
    size = entry_count(tree.items_in_tree(deck).count())
    return [*activate(turn, deck), line("“", named(deck.name), f"” is the active deck ({size}).")]


def activate(turn: Turn, deck: Deck) -> list[Line]:
    """A quiz on another set ends here."""
    conversation = turn.conversation
    if conversation.deck == deck:
        return []
    lines = finish(turn, "Quiz stopped.") if conversation.running_quiz else []
    conversation.deck, conversation.quiz, conversation.attempt = deck, None, None
    return lines


def _unquoted(name: str) -> str:
    quoted = IN_QUOTES.fullmatch(name)
    return quoted[1].strip() if quoted else name
