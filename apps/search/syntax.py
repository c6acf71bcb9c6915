"""From what is typed to a tree of terms. What a term means is for `conditions`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from apps.content.search import SECTION_ENDS

from .errors import SearchError, quotation
from .limits import MAX_DEPTH, MAX_SEARCH_LENGTH, MAX_TERMS

GRAMMAR = r"""
?start: any_of
?any_of: all_of (_OR all_of)*
?all_of: one (_AND? one)*
?one: negation | atom
negation: NOT atom
?atom: TERM | group
group: OPEN any_of CLOSE

OPEN: "("
CLOSE: ")"
_OR.2: /or(?![^\s()"])/i
_AND.2: /and(?![^\s()"])/i
NOT.2: /-(?=[^\s)])/
TERM: /(?!(?i:or|and)(?![^\s()"]))/ ((NAME ":")? QUOTED | BARE)

NAME: /(?:\\\S|[^\s()":\\])+/
// Phones turn quotation marks into curly ones as they are typed.
QUOTED: /"(?:\\.|[^"\\])*"/s | /[“„][^“”„"]+[“”]/
BARE: /(?:\\\S|[^\s()"])+/

%ignore /\s+/
"""
QUOTED = re.compile(r'((?:\\\S|[^\s()":\\])+:)?(?:"(.*)"|[“„]([^“”„"]+)[“”])', re.DOTALL)
NAMED = re.compile(r"((?:\\.|[^:\\])+):(.*)", re.DOTALL)
IN_QUOTES = "To look for it as text, put it between quotation marks."


@dataclass(frozen=True)
class Term:
    written: str
    text: str
    """Without its quotation marks. Backslashes and wildcards are still in it."""

    @property
    def is_quoted(self) -> bool:
        return self.written != self.text

    @property
    def name(self) -> str:
        """What stands before its colon, if anything."""
        return named[1] if (named := NAMED.fullmatch(self.text)) else ""

    @property
    def value(self) -> str:
        return self.text[len(self.name) + 1 :] if self.name else self.text

    def mistake(self, explanation: str) -> SearchError:
        return SearchError(f"In {quotation(self.written)}, {explanation}.")


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Node", ...]


Node = Term | Not | AllOf | AnyOf


def parse(text: str) -> Node:
    """An empty search asks for nothing, and so finds everything. Raises `SearchError`."""
    if len(text) > MAX_SEARCH_LENGTH:
        raise SearchError(f"A search can have up to {MAX_SEARCH_LENGTH:,} characters.")
    text = SECTION_ENDS.sub(" ", text.encode(errors="replace").decode())
    if not text.strip():
        return AllOf(())
    try:
        tree = _parser().parse(text)
    except UnexpectedCharacters as error:
        raise SearchError(_unclosed_quotation(text, error.pos_in_stream or 0)) from None
    except UnexpectedToken as error:
        raise SearchError(_misplaced(text, error.token)) from None
    node = _node(tree, depth=0)
    if sum(1 for _ in terms_in(node)) > MAX_TERMS:
        raise SearchError(f"A search can have up to {MAX_TERMS} words and terms.")
    return node


def written(node: Node) -> str:
    """As text again, with each term as it was typed."""
    match node:
        case Term():
            return node.written
        case Not(Term() as term):
            return f"-{term.written}"
        case Not(part):
            return f"-({written(part)})"
        case AnyOf(parts):
            return " or ".join(map(written, parts))
        case AllOf(parts):
            needs_brackets = AnyOf if len(parts) > 1 else ()
            return " ".join(
                f"({written(part)})" if isinstance(part, needs_brackets) else written(part)
                for part in parts
            )


def terms_in(node: Node) -> Iterator[Term]:
    if isinstance(node, Term):
        yield node
    else:
        for part in [node.part] if isinstance(node, Not) else node.parts:
            yield from terms_in(part)


def with_terms(node: Node, rewrite: Callable[[Term], str]) -> Node:
    """The same search with each term written anew."""
    if isinstance(node, Term):
        return _term(rewrite(node))
    if isinstance(node, Not):
        return Not(with_terms(node.part, rewrite))
    return type(node)(tuple(with_terms(part, rewrite) for part in node.parts))


def requirements(node: Node) -> list[Node]:
    """The parts that must all hold."""
    if isinstance(node, AllOf):
        return [each for part in node.parts for each in requirements(part)]
    return [node]


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _node(tree: Tree[Token] | Token, depth: int) -> Node:
    if isinstance(tree, Token):
        return _term(str(tree))
    if tree.data == "negation":
        return Not(_node(tree.children[1], depth))
    if tree.data == "group":
        if depth == MAX_DEPTH:
            raise SearchError(f"Brackets can be up to {MAX_DEPTH} deep.")
        return _node(tree.children[1], depth + 1)
    parts = tuple(_node(child, depth) for child in tree.children)
    return AnyOf(parts) if tree.data == "any_of" else AllOf(parts)


def _term(written: str) -> Term:
    quoted = QUOTED.fullmatch(written)
    text = "".join(quoted.groups("")) if quoted else written
    if not text:
        raise SearchError('There is nothing between the quotation marks in “""”.')
    if not quoted and (len(text) - len(text.rstrip("\\"))) % 2:
        return Term(f"{text}\\", f"{text}\\")  # Or it would escape a bracket written after it.
    return Term(written, text)


def _unclosed_quotation(text: str, place: int) -> str:
    return (
        f"The quotation mark at {quotation(text[place:])} is never closed. "
        'To look for the mark itself, write \\".'
    )


def _misplaced(text: str, token: Token) -> str:
    """The parser has met this token, or the end, where it cannot stand."""
    place = len(text) if token.type == "$END" else token.start_pos or 0
    before = list(_parser().lex(text[:place]))
    if token.type in ("_OR", "_AND"):
        return _loose_word(text, token)
    if before and before[-1].type in ("_OR", "_AND"):
        return _loose_word(text, before[-1])
    opened = []
    for each in before:
        if each.type == "OPEN":
            opened.append(each.start_pos)
        elif each.type == "CLOSE":
            opened.pop()
    if not opened:
        start = text[: place + 1].split()[-1]
        return f"The bracket in {quotation(start)} was never opened. {IN_QUOTES}"
    problem = "has nothing in it" if token.type == "CLOSE" else "is never closed"
    return f"The bracket at {quotation(text[opened[-1] :])} {problem}. {IN_QUOTES}"


def _loose_word(text: str, word: Token) -> str:
    around = " ".join([*text[: word.start_pos].split()[-1:], *text[word.start_pos :].split()[:2]])
    return f"In {quotation(around)}, “{word}” needs a term on each side. {IN_QUOTES}"
