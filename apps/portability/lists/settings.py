"""What a note-taking program writes into a file for itself: front matter, properties, comments."""

import re

from .table import Row

_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n(?!(?:q|question|front) ?\d* ?:)"
    r"(?>(?:#.*+)?\n)*+[\w\"'][^:=\n]{0,80}+[:=].*+\n"
    r"(?>(?!\1 *$)(?:[\w\"'][^:=\n]{0,80}+[:=].*+|[-#\[ \t].*+)?\n)*+"
    r"(?:\1|\.\.\.) *$",
    re.IGNORECASE | re.MULTILINE,
)
# These are words too, so they count only at the top of a page.
_PAGE_PROPERTIES = re.compile(
    r"(?>\s*+(?:- )?(?:title|alias(?:es)?|tags?|type|icon|public|filters|author|source|date|created"
    r"|updated|status|deck|category|template):: .*+)++"
)
_OWN_PROPERTY = re.compile(
    r"^[ \t]*+(?:(?:card|sr|logseq|background)[-.][\w.-]++|collapsed|id):: .*"
    r"|^(?:TARGET DECK|FILE TAGS).*",
    re.MULTILINE,
)
_COMMENT = re.compile(
    r"^> ?\[!sr\|.*+|(?:^> *+)?<!--(?:SR|ID):[^<>\n]*+>|^<!--[^<>]*+(?<=--)>$"
    r"|^%%(?>[^%]|%(?!%))++%%$(?<!%%%)",
    re.MULTILINE,
)
_LOGBOOK = re.compile(
    r"^[ \t]*+:LOGBOOK:\n(?>[ \t]*+(?:CLOCK:|\* ).*+\n)*+[ \t]*+:END:", re.MULTILINE
)


def without_settings(text: str) -> tuple[str, list[Row]]:
    """Keeps line numbers. Also gives the lines taken from the top, which could pass for entries."""
    taken: list[Row] = []
    for pattern in (_FRONT_MATTER, _PAGE_PROPERTIES):
        if match := pattern.match(text):
            lines = enumerate(match[0].split("\n"), start=1)
            taken += [Row(number, [line]) for number, line in lines if line.strip("-+. ")]
            text = _blank(match) + text[match.end() :]
    if ":: " in text or "TARGET DECK" in text:
        text = _OWN_PROPERTY.sub("", text)
    if "<!--" in text or "%%" in text:
        text = _COMMENT.sub(_blank, text)
    return _LOGBOOK.sub(_blank, text) if ":LOGBOOK:" in text else text, taken


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
