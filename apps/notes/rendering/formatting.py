"""Reduces a side's HTML to what the allow-list keeps, and to plain text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import escape, unescape

from lxml import etree

from apps.content.markup import BLOCKS, TAGS, clean_html, media_address

from ..media import MediaFile
from .formulas.finding import with_formulas
from .styles import HIDDEN, SPACED, Rules, classes_for
from .text import BLOCK_EDGE, KEPT_SPACE, as_code, as_prose, is_indented, lines_of, lowered, raised

FindMedia = Callable[[str], MediaFile | None]

NEEDS_PARSING = re.compile(r"[<&]|\[sound:|\\[(\[]|\[\$")
SOUND = re.compile(r"\[sound:([^\[\]]{1,1000})\]")
SPACES = re.compile(r"[ \t\r\n\f]+")
INDENTATION = re.compile(r"^[ \t]+")
SPACING = re.compile(r"[\t\n]|  ")
EMPTY_BLOCK = re.compile(r"<(div|p|h\d)\b[^<>]*> *</\1>")
DEEPEST = 100
RENAMED = {
    **{"h1": "h2", "h5": "h4", "h6": "h4", "font": "span", "big": "span", "strike": "s"},
    **dict.fromkeys(("center", "section", "article", "header", "footer", "figure"), "div"),
    **{"figcaption": "div", "tt": "code"},
}
DROPPED = {
    *("script", "style", "title", "template", "iframe", "object", "canvas", "noscript"),
    *("button", "select", "textarea", "rp", "tts", "annotation"),
}
BESIDE_THE_TEXT = {"details", "aside", "rt", "math"}
VOID = {"br", "hr", "img"}
TEXT_BREAKS = {"br": "\n", "td": " ", "th": " "}
SCRIPTS = {"sup": raised, "sub": lowered}
UNFORMATTED = {"div", "p", "br", "span"}
MEDIA_TAGS = {"image": "img", "audio": "audio", "video": "video"}


@dataclass(frozen=True, slots=True)
class Shown:
    text: str
    html: str
    is_plain: bool = True
    """The text says it all."""
    media: tuple[str, ...] = ()
    """The kind of each file that it shows or plays: image, audio or video."""
    lacks_media: bool = False


def shown(html: str, *, rules: Rules, find: FindMedia, keep_hidden: bool = False) -> Shown:
    """What CSS hides is dropped from a question. In an answer it can be kept, folded away."""
    if not NEEDS_PARSING.search(html):
        text = " ".join(html.split())
        return Shown(text, escape(text, quote=False))
    return _parsed(with_formulas(html), _Writer(rules, find, keep_hidden)).shown()


def plain_text(html: str) -> str:
    """Without formatting or media. Gaps and formulas stay as they are written."""
    return _parsed(html, _Writer({}, lambda name: None, keep_hidden=False)).plain_text()


def as_html(text: str) -> str:
    """What shows as this text, with its lines and their indentation."""
    lines = escape(text, quote=False).split("\n")
    return "<br>".join(
        INDENTATION.sub(lambda run: "&nbsp;" * len(run[0].expandtabs(4)), line) for line in lines
    )


def _parsed(html: str, writer: "_Writer") -> "_Writer":
    html = SOUND.sub(lambda sound: f'<audio src="{escape(unescape(sound[1]))}"></audio>', html)
    parser = etree.HTMLParser(target=writer, huge_tree=True)
    parser.feed(f"<body>{html}")
    parser.close()
    return writer


@dataclass
class _Place:
    """Where an element's content goes, and what ends it."""

    html: list[str]
    text: list[str]
    closing: str = ""
    is_block: bool = False
    keeps_spaces: bool = False
    script: Callable[[str], str] | None = None
    """For a subscript or superscript, whose text is gathered apart until it ends."""


@dataclass
class _Writer:
    """Receives the parser's events. What is dropped is sent to a list that no one reads."""

    rules: Rules
    find: FindMedia
    keep_hidden: bool
    html: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    folded: list[str] = field(default_factory=list)
    media: list[str] = field(default_factory=list)
    is_plain: bool = True
    lacks_media: bool = False
    has_code: bool = False
    is_empty: bool = False
    """No text has followed the last opening tag."""
    follows_icon: bool = False
    """The last element was empty. Spaces after it set it apart, and indent nothing."""

    def __post_init__(self) -> None:
        self.open = [_Place(self.html, self.text)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer, classes = self.open[-1], self._classes(tag, attributes)
        keeps_spaces = outer.keeps_spaces or tag == "pre" or SPACED in classes
        place = _Place(outer.html, outer.text, keeps_spaces=keeps_spaces)
        self.open.append(place)
        self.is_empty = True
        tag = RENAMED.get(tag, tag)
        if tag in DROPPED or (tag == "svg" and attributes.get("viewbox") != "0 0 1 1"):
            place.html, place.text = [], []
        elif HIDDEN in classes or "hidden" in attributes:
            is_kept = self.keep_hidden and self._is_read(outer)
            place.html, place.text = self.folded if is_kept else [], []
        place.is_block = tag in BLOCKS
        place.text.append(BLOCK_EDGE if place.is_block else TEXT_BREAKS.get(tag, ""))
        if tag in BESIDE_THE_TEXT:
            place.text.append(attributes.get("alttext", ""))
            place.text = []
        elif tag in SCRIPTS and place.text is outer.text:
            place.text, place.script = [], SCRIPTS[tag]
        if not self._is_read(place) or len(self.open) > DEEPEST:
            return
        if tag in ("img", "audio", "video", "source"):
            self._embed(place, tag, attributes)
        elif tag in TAGS and (classes or tag != "span"):
            is_formatted = tag not in UNFORMATTED or any(name != SPACED for name in classes)
            self.is_plain &= place.html is self.folded or not is_formatted
            self.has_code |= tag == "pre" and place.text is self.text
            place.html.append(_opening(tag, {**attributes, "class": " ".join(classes)}))
            place.closing = "" if tag in VOID else f"</{tag}>"

    def end(self, tag: str) -> None:
        place = self.open.pop()
        place.html.append(place.closing)
        self.follows_icon = self.is_empty and tag in ("i", "img", "svg", "path")
        if place.is_block:
            place.text.append(BLOCK_EDGE)
        if place.script:
            self.open[-1].text.append(place.script("".join(place.text)))

    def data(self, text: str) -> None:
        place = self.open[-1]
        text = text if place.keeps_spaces else SPACES.sub(" ", text)
        place.html.append(escape(text, quote=False))
        if place.keeps_spaces:
            place.text.append(text.replace(" ", KEPT_SPACE))
        else:
            place.text.append(text.replace(KEPT_SPACE, " ") if self.follows_icon else text)
        if text.strip():
            self.is_empty = self.follows_icon = False
        if place.keeps_spaces and place.text is self.text and SPACING.search(text):
            self.has_code, self.is_plain = True, False

    def close(self) -> None:
        """The parser requires it."""

    def plain_text(self) -> str:
        lines = lines_of("".join(self.text))
        is_code = (self.has_code and len(lines) > 1) or is_indented(lines)
        return as_code(lines) if is_code else as_prose(lines)

    def shown(self) -> Shown:
        text = self.plain_text()
        if "\n " in text and not self.has_code:  # Centred lines would hide their indentation.
            self.html[:] = ['<div class="indented">', _trimmed("".join(self.html)), "</div>"]
            self.is_plain = False
        if folded := _trimmed("".join(self.folded)):
            self.html.append(f"<details><summary>More</summary>{folded}</details>")
        elif self.is_plain:
            return Shown(text, escape(text, quote=False).replace("\n", "<br>"))
        html = clean_html(_trimmed("".join(self.html)))
        return Shown(text, html, False, tuple(self.media), self.lacks_media)

    def _is_read(self, place: _Place) -> bool:
        return place.html is self.html or place.html is self.folded

    def _classes(self, tag: str, attributes: Mapping[str, str]) -> tuple[str, ...]:
        if not attributes and tag not in self.rules:
            return ()
        if role := attributes.get("data-as"):
            return (role,)
        names = attributes.get("class", "").split()[:20]
        if "cloze" in names:
            return ("gap",)
        own = (f".{name}" for name in names if name != "card")
        selectors = [tag, *own, f"#{attributes.get('id')}"]
        declarations = [self.rules.get(selector, "") for selector in selectors]
        colour = f"color:{attributes['color']}" if "color" in attributes else ""
        return classes_for(";".join([*declarations, colour, attributes.get("style", "")]))

    def _embed(self, place: _Place, tag: str, attributes: Mapping[str, str]) -> None:
        if not (name := attributes.get("src")):
            return
        self.is_plain = False
        if (file := self.find(name)) is None:
            self.lacks_media = True
            noun = "picture" if tag == "img" else "sound"
            place.html.append(f'<span class="absent">missing {noun}</span>')
            return
        kind = file.content_type.partition("/")[0]
        self.media.append(kind)
        source = {"alt": "Picture", **attributes, "class": "", "src": media_address(file.digest)}
        place.html.append(_opening(MEDIA_TAGS[kind], source))
        if kind != "image":
            place.html.append(f"</{kind}>")


def _opening(tag: str, attributes: Mapping[str, str]) -> str:
    written = (f' {name}="{escape(value)}"' for name, value in attributes.items() if name.isalpha())
    return f"<{tag}{''.join(written)}>"


def _trimmed(html: str) -> str:
    """Without the empty boxes and lines that scripts and empty fields leave behind."""
    for _ in range(3):
        html = EMPTY_BLOCK.sub(" ", html)
    pieces = re.split(r'(<[bh]r class="">)', html)
    filled = [index for index in range(0, len(pieces), 2) if pieces[index].strip()]
    return "".join(pieces[filled[0] : filled[-1] + 1]).strip() if filled else ""
