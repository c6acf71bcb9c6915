"""Anki ends a gap at the first `}}`, where Mnemo pairs the braces inside it."""

import re

from apps.notes.rendering import cloze
from apps.notes.rendering.errors import RenderError

BEFORE_BRACE = re.compile(r"\}(?=\}|\Z)")


def with_braces_apart(text: str) -> str:
    """`{{c1::x^{2}}}` becomes `{{c1::x^{2} }}`, which both programs read alike."""
    if text.count("{") <= 2 * text.count("{{c"):
        return text
    try:
        return _written(cloze.parse(text), in_gap=False)
    except RenderError:
        return text


def _written(parts: cloze.Parts, *, in_gap: bool) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(BEFORE_BRACE.sub("} ", part) if in_gap else part)
        else:
            numbers, hint = ",".join(map(str, part.numbers)), part.hint and f"::{part.hint}"
            pieces.append(f"{{{{c{numbers}::{_written([*part.parts, hint], in_gap=True)}}}}}")
    return "".join(pieces)
