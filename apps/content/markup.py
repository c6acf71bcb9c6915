"""The allow-list for cards' HTML. What passes it runs nothing and loads only a learner's media."""

import re
from uuid import UUID

import nh3

MEDIA_ADDRESS = re.compile(r"/media/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/")
HTML_TAG = re.compile(r"<[^<>]*>")
LINK = re.compile(r"https?://", re.IGNORECASE)

BLOCKS = {
    *("p", "div", "blockquote", "pre", "h2", "h3", "h4", "hr", "details", "summary", "aside"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr"),
}
INLINE = {
    *("a", "b", "strong", "i", "em", "u", "s", "del", "ins", "mark", "small", "sub", "sup"),
    *("span", "br", "code", "kbd", "ruby", "rt", "bdi", "td", "th", "img", "audio", "video"),
}
FORMULAS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    *("mpadded", "mphantom", "menclose", "mmultiscripts", "mprescripts"),
}
MASKS = {"svg", "rect", "ellipse", "polygon"}
TAGS = BLOCKS | INLINE | FORMULAS | MASKS

HUES = ("red", "orange", "green", "teal", "blue", "purple")
CLASSES = {
    *("bold", "italic", "underline", "struck", "marked", "larger", "smaller", "left", "middle"),
    *("spaced", "indented", "gap", "absent", "masked", "asked", "uncovered"),
    *("right", "flush-left", "flush-right", "apart", "last-rule"),
    *("ruled-top", "ruled-right", "ruled-bottom", "ruled-left"),
    *HUES,
}
MATH_STYLE = {"displaystyle", "scriptlevel"}
ATTRIBUTES = {
    "*": {"class", "dir", "lang"},
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "audio": {"src"},
    "video": {"src"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display"},
    "mi": {"mathvariant"},
    "mo": {
        *("stretchy", "fence", "form", "symmetric", "largeop", "movablelimits"),
        *("lspace", "rspace", "minsize", "maxsize"),
    },
    "mfrac": {"linethickness", *MATH_STYLE},
    **dict.fromkeys(("mrow", "mstyle", "mtable"), MATH_STYLE),
    **{tag: {"accent", "accentunder"} for tag in ("mover", "munder", "munderover")},
    **{tag: {"width", "height", "depth"} for tag in ("mspace", "mpadded")},
    "menclose": {"notation"},
    "svg": {"viewBox", "preserveAspectRatio"},
    "rect": {"x", "y", "width", "height"},
    "ellipse": {"cx", "cy", "rx", "ry"},
    "polygon": {"points"},
}
PLAYER = {"controls": "", "preload": "metadata"}


def media_address(digest: UUID) -> str:
    return f"/media/{digest}/"


def _allowed_value(tag: str, attribute: str, value: str) -> str | None:
    match attribute:
        case "src":
            return value if MEDIA_ADDRESS.fullmatch(value) else None
        case "href":
            return value if LINK.match(value) else None
        case "class":
            return " ".join(name for name in value.split() if name in CLASSES) or None
    return value


clean_html = nh3.Cleaner(
    tags=TAGS,
    attributes=ATTRIBUTES,
    attribute_filter=_allowed_value,
    set_tag_attribute_values={
        "a": {"target": "_blank"},
        "audio": PLAYER,
        "video": PLAYER | {"playsinline": ""},
    },
).clean
