"""A side as plain text: what is searched, typed against and shown in lists."""

import re

BLOCK_EDGE = "\x1e"
"""Where a block starts or ends. Unlike a line break, two of them make no blank line."""
KEPT_SPACE = "\xa0"

INDENT = re.compile(r"[\xa0\t][\xa0 ]|\t")
SPACE_RUN = re.compile(" +")
RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
# Raised by custom, and no power: 1st, XIXe, Mme, a footnote's [1], ®.
NO_POWER = re.compile(r"st|nd|rd|th|[eè]?(?:re?|me)s?|es?|lle|\[\d+\]|\W*")


def raised(text: str) -> str:
    """10³ and not 103. What has no raised letters is written as it would be typed."""
    bare = text.strip()
    if _all_in(RAISED, bare):
        return text.translate(RAISED)
    if NO_POWER.fullmatch(bare):
        return text
    is_one_piece = len(bare) == 1 or re.fullmatch(r"\[[^\[\]]*\]", bare)
    return text.replace(bare, f"^{bare}" if is_one_piece else f"^({bare})")


def lowered(text: str) -> str:
    return text.translate(LOWERED) if _all_in(LOWERED, text.strip()) else text


def _all_in(table: dict[int, int], text: str) -> bool:
    return all(ord(character) in table for character in text)


def lines_of(written: str) -> list[str]:
    """The lines that a browser would show, blank ones too."""
    blocks = (block.strip(" ") for block in written.split(BLOCK_EDGE))
    return [
        line.strip(" ")
        for block in blocks
        if block
        for line in block.removesuffix("\n").split("\n")
    ]


def is_indented(lines: list[str]) -> bool:
    """Spaces on both sides of a line are padding."""
    filled = [line for line in lines if line.strip()]
    return any(INDENT.match(line) and not line.endswith(KEPT_SPACE) for line in filled[1:])


def as_prose(lines: list[str]) -> str:
    tidied = (" ".join(part.split()) for line in lines for part in line.splitlines())
    return "\n".join(filter(None, tidied))


def as_code(lines: list[str]) -> str:
    """With its indentation and blank lines."""
    kept = (SPACE_RUN.sub(" ", line).replace(KEPT_SPACE, " ").rstrip() for line in lines)
    return "\n".join(kept).strip("\n")
