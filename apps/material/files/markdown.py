"""Markdown as plain text. Line breaks stay, since they may be verse."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..spans import one_line
from .chapters import Block, chapters_of
from .marks import TAGS, Mark, marks_of
from .values import Material

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_MARKS = re.compile(
    r"^#{1,6} \S|^```|^={3,}$|^\|[ :]?-{3}|\*\*[^*\n]{1,200}\*\*|\]\((?:https?:|[#/])", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)
_FIELD = re.compile(r"^(title|author): *(.+)", re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>")
_RUBY = re.compile(r"<(r[tp])>[^<]*</\1>")


def looks_like_markdown(text: str) -> bool:
    return bool(_MARKS.search(text))


def read_markdown(text: str) -> Material:
    fields = {}
    if front_matter := _FRONT_MATTER.match(text):
        fields = {name: value.strip(" \"'") for name, value in _FIELD.findall(front_matter[1])}
        text = text[front_matter.end() :]
    tokens = _PARSER.parse(_RUBY.sub("", text))
    blocks = [(level, plain) for level, plain in _blocks(tokens) if plain.strip()]
    if blocks and blocks[0][0]:
        fields.setdefault("title", one_line(blocks[0][1]))
    text = "\n\n".join(plain for _, plain in blocks)
    return Material(
        text,
        fields.get("title"),
        fields.get("author"),
        chapters=chapters_of(blocks),
        marks=marks_of(_marks(tokens)),
    )


def _marks(tokens: list[Token]) -> Iterator[Mark]:
    opened: list[int] = []
    for index, token in enumerate(tokens):
        yield from _marks(token.children or [])
        if token.tag in TAGS and token.nesting > 0:
            opened.append(index)
        elif token.tag in TAGS and token.nesting < 0:
            yield TAGS[token.tag], "".join(map(_plain, tokens[opened.pop() : index]))


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    """Each outermost block as plain text."""
    parts = []
    for token in tokens:
        parts.append(_plain(token))
        if token.level == 0 and token.nesting <= 0:
            level = int(token.tag[1]) if token.type == "heading_close" else None
            yield level, "".join(parts).replace("\t\n", "\n").rstrip()
            parts = []


def _plain(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_plain, token.children or []))
        case "text" | "code_inline" | "code_block" | "fence":
            return token.content
        case "html_block" | "html_inline":
            return _TAG.sub("", token.content).strip()
        case "list_item_open":
            return f"{token.info}. " if token.info else "• "
        case "paragraph_close":
            # The paragraphs of a tight list are hidden.
            return "\n" if token.hidden else "\n\n"
        case "softbreak" | "hardbreak" | "heading_close" | "tr_close":
            return "\n"
        case "th_close" | "td_close":
            return "\t"
        case _:
            return ""
