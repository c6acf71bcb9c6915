"""Turns CSS into the few classes that cards may have, as pages allow no styles of a card's own."""

import re
from collections import defaultdict
from colorsys import rgb_to_hls
from functools import lru_cache

HIDDEN = "hidden"
SPACED = "spaced"
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
# A class or an id with no context, or `code`. Anything else is left alone.
SIMPLE_SELECTOR = re.compile(r"[a-z]*([.#][\w-]+)|code")
HEX_COLOUR = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3})")
RGB_COLOUR = re.compile(r"rgba?\((\d{1,3}),\s?(\d{1,3}),\s?(\d{1,3})(?:,\s?1)?\)")
SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,9})?)(px|pt|%|em|rem)")
NORMAL_SIZE = {"px": 20, "pt": 15, "%": 100, "em": 1, "rem": 1}
# Each class takes the hues, in degrees, up to its number.
HUES = {15: "red", 65: "orange", 160: "green", 195: "teal", 255: "blue", 335: "purple", 360: "red"}
COLOUR_NAMES = {
    **{name: name for name in HUES.values()},
    **{"crimson": "red", "maroon": "red", "brown": "red", "yellow": "orange", "gold": "orange"},
    **{"lime": "green", "cyan": "teal", "navy": "blue", "magenta": "purple", "violet": "purple"},
}
KEYWORDS = {
    ("display", "none"): HIDDEN,
    ("visibility", "hidden"): HIDDEN,
    ("font-style", "italic"): "italic",
    ("text-decoration", "underline"): "underline",
    ("text-decoration", "line-through"): "struck",
    ("text-align", "left"): "left",
    ("text-align", "center"): "middle",
    **{("white-space", way): SPACED for way in ("pre", "pre-wrap", "break-spaces")},
    **{("font-weight", weight): "bold" for weight in ("bold", "bolder", "600", "700", "800")},
}

Rules = dict[str, str]
"""Declarations by `.class`, `#id` or element."""


def rules_of(css: str) -> Rules:
    """Rules inside `@media` and the like hold only sometimes, and are left out."""
    found, depth, selectors = defaultdict(list), 0, ""
    pieces = re.split(r"([{}])", COMMENT.sub("", css))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            depth, selectors = depth + 1, text.rpartition(";")[2]
            continue
        if depth == 1:
            for selector in selectors.split(",")[:50]:
                if simple := SIMPLE_SELECTOR.fullmatch(selector.strip()):
                    found[simple[1] or simple[0]].append(text[:2000])
        depth, selectors = max(depth - 1, 0), ""
    return {selector: ";".join(texts[-10:]) for selector, texts in found.items()}


@lru_cache(maxsize=1024)
def classes_for(declarations: str) -> tuple[str, ...]:
    pairs = (each.partition(":") for each in declarations.lower().split(";"))
    last = {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}
    classes = [KEYWORDS.get(declaration) for declaration in last.items()]
    classes += [_hue(last.get("color", "")), _size(last.get("font-size", ""))]
    if _hue(last.get("background-color", "")):
        classes.append("marked")
    return tuple(filter(None, classes))


def _hue(colour: str) -> str | None:
    """Black, white and greys get none: they would vanish in the light theme or in the dark."""
    if digits := HEX_COLOUR.fullmatch(colour):
        long = digits[1] if len(digits[1]) == 6 else "".join(digit * 2 for digit in digits[1])
        channels = list(bytes.fromhex(long))
    elif numbers := RGB_COLOUR.fullmatch(colour):
        channels = [min(int(number), 255) for number in numbers.groups()]
    else:
        return COLOUR_NAMES.get(colour.removeprefix("dark").removeprefix("light"))
    if max(channels) - min(channels) < 64:
        return None
    degrees = 360 * rgb_to_hls(*(channel / 255 for channel in channels))[0]
    return next(name for limit, name in HUES.items() if degrees <= limit)


def _size(size: str) -> str | None:
    if not (match := SIZE.fullmatch(size)):
        return None
    ratio = float(match[1]) / NORMAL_SIZE[match[2]]
    return "larger" if ratio >= 1.6 else "smaller" if ratio <= 0.7 else None
