"""The note type in which a front and a back that were written here go to Anki.

Anki passes over a note whose type has gained a field, so accepted answers and memory hooks travel
inside Notes, each in an element of its own. Here they count as two more fields.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from html import escape
from typing import Any

from apps.content.limits import (
    MAX_ACCEPTED_ANSWERS,
    MAX_ACCEPTED_LENGTH,
    MAX_READING_LENGTH,
    MAX_TEXT_LENGTH,
)
from apps.content.markup import MEDIA_ADDRESS
from apps.content.models import Direction, Item
from apps.notes.media import MediaFile
from apps.notes.note_types import FIELD_SEPARATOR, NoteType, Template
from apps.notes.rendering.formatting import as_html, plain_text, shown
from apps.notes.sources import Source
from apps.notes.stock import BASIC, CLOZE, OCCLUSION

ACCEPTED, HOOKS = "Other right backs", "Memory hooks"
SIDES = ("Front", "Back", "Notes")
WAYS = ("Add Reverse", "Only Reverse")
EXTRAS = "".join(
    "{{#%s}}<aside>{{%s}}</aside>{{/%s}}".replace("%s", name) for name in ("Reading", "Notes")
)
OWN_TYPE = NoteType(
    id=1_767_225_600_000,
    name="Mnemo",
    is_cloze=False,
    fields=("Front", "Back", "Reading", "Notes", *WAYS),
    templates=(
        Template(
            Direction.FORWARD.label,
            "{{^Only Reverse}}{{Front}}{{/Only Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Back}}" + EXTRAS,
        ),
        Template(
            Direction.REVERSE.label,
            "{{#Add Reverse}}{{Back}}{{/Add Reverse}}",
            "{{FrontSide}}<hr id=answer>{{Front}}" + EXTRAS,
        ),
    ),
    css=".card { font: 24px sans-serif; text-align: center; }\naside { font-size: 18px; }",
)
ALSO = "Also: "
INSIDE_NOTES = re.compile(r'<div class="(accepted|hooks)">((?:(?!</?div\b).)*)</div>', re.DOTALL)
PLAYER = re.compile(r'<(?:audio|video)\b[^<>]*?src="([^"]*)"[^<>]*></(?:audio|video)>')


def is_own(note_type: NoteType) -> bool:
    """Anki may have given it another name, id or look."""
    return note_type.fields == OWN_TYPE.fields and len(note_type.templates) == len(Direction)


def as_stock(note_type: NoteType) -> NoteType:
    """A stock type is still that when Anki has given it another name, id or styling."""
    for stock in (CLOZE, OCCLUSION):
        if replace(note_type, id=stock.id, name=stock.name, css=stock.css) == stock:
            return stock
    return note_type


def unpacked(fields: dict[str, str]) -> dict[str, str]:
    found = INSIDE_NOTES.findall(fields["Notes"])
    accepted = (html.removeprefix(ALSO) for kind, html in found if kind == "accepted")
    return fields | {
        "Notes": INSIDE_NOTES.sub("", fields["Notes"]),
        ACCEPTED: "; ".join(accepted),
        HOOKS: "<br>".join(html for kind, html in found if kind == "hooks"),
    }


def packed(fields: Mapping[str, str]) -> dict[str, str]:
    accepted = fields[ACCEPTED] and f'<div class="accepted">{ALSO}{fields[ACCEPTED]}</div>'
    hooks = fields[HOOKS] and f'<div class="hooks">{fields[HOOKS]}</div>'
    return {**fields, "Notes": accepted + fields["Notes"] + hooks}


def without_also(fields: dict[str, str], item: Item) -> dict[str, str]:
    """The first release wrote accepted answers as a plain first line of Notes."""
    first, _, rest = fields["Notes"].partition("<br>")
    if item.accepted and first.startswith(ALSO) and not item.notes.startswith(ALSO):
        return fields | {"Notes": rest, ACCEPTED: first.removeprefix(ALSO)}
    return fields


def fields_of(
    item: Item, written: str, variants: Collection[str], files: Mapping[str, MediaFile]
) -> dict[str, str]:
    """`written` has the fields of the item's basic note, whose formulas are still TeX."""
    front, back, notes = map(_html, (item.front, item.back, item.notes))
    if written:
        front, back, extra, *_ = *written.split(FIELD_SEPARATOR), "", ""
        notes = extra or notes
    elif face := item.faces.get(Direction.FORWARD):
        names = {str(file.digest): name for name, file in files.items()}
        front, back = (_named(html, names) for html in (face["prompt_html"], face["answer_html"]))
    return {
        **{"Front": front, "Back": back, "Reading": _html(item.reading), "Notes": notes},
        "Add Reverse": "y" * (Direction.REVERSE in variants),
        "Only Reverse": "y" * (Direction.FORWARD not in variants),
        ACCEPTED: _html("; ".join(item.accepted)),
        HOOKS: _html(item.hooks),
    }


def is_formatted(html: str) -> bool:
    return not shown(html, rules={}, find=lambda name: None).is_plain


def source_from(fields: Mapping[str, str]) -> Source:
    return Source(BASIC, tuple(fields[name] for name in SIDES))


def extras_from(fields: Mapping[str, str], *, besides: Mapping[str, str]) -> dict[str, Any]:
    """The item's attributes that a basic note has no place for, where they differ from before."""
    texts = {
        name: plain_text(fields[name])
        for name in ("Reading", ACCEPTED, HOOKS)
        if fields[name] != besides.get(name, "")
    }
    extras: dict[str, Any] = {}
    if "Reading" in texts:
        extras["reading"] = " ".join(texts["Reading"].split())[:MAX_READING_LENGTH]
    if HOOKS in texts:
        extras["hooks"] = texts[HOOKS][:MAX_TEXT_LENGTH]
    if ACCEPTED in texts:
        answers = (
            each.strip()[:MAX_ACCEPTED_LENGTH] for each in re.split("[;\n]", texts[ACCEPTED])
        )
        extras["accepted"] = list(dict.fromkeys(filter(None, answers)))[:MAX_ACCEPTED_ANSWERS]
    return extras


def _html(text: str) -> str:
    return text and as_html(text.replace(FIELD_SEPARATOR, " "))


def _named(html: str, names: Mapping[str, str]) -> str:
    named = MEDIA_ADDRESS.sub(lambda address: escape(names.get(address[1], "")), html)
    return PLAYER.sub(r"[sound:\1]", named)
