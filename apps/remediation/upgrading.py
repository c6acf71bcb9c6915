"""Moves memory hooks out of items' notes, where the first release kept them and shares showed them.

A migration runs this with the models of its time, so it uses none of their methods.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.apps.registry import Apps


@dataclass(frozen=True)
class Written:
    hook: str
    notes_before: str
    """As the page that asked for the hook showed them."""


def separate_hooks(registry: Apps, **owned: int) -> None:
    """`owned` is `owner=…` for one learner, or nothing for all."""
    items = registry.get_model("content.Item")._base_manager.filter(**owned)
    attempts = registry.get_model("practice.Attempt")._base_manager.filter(
        exercise__type="repair_hook", exercise__card__item__in=items.exclude(notes="")
    )
    written = defaultdict(list)
    for item_id, response, content in attempts.values_list(
        "exercise__card__item", "response", "exercise__content"
    ):
        written[item_id].append(Written(_text(response, "hook"), _notes_shown(content)))
    for item_id, hooks_written in written.items():
        item = items.filter(pk=item_id)
        notes, hooks = split_notes(item.values_list("notes", flat=True).get(), hooks_written)
        if hooks:
            item.update(notes=notes, hooks=hooks)


def split_notes(notes: str, written: Iterable[Written]) -> tuple[str, str]:
    """The notes proper, and the hooks. A line that was since built round a hook is one too."""
    lines = _lines(notes)
    private: set[str] = set()
    for each in written:
        # A hook that the notes already held was not added to them.
        if each.hook not in each.notes_before:
            newer = set(lines) - set(_lines(each.notes_before))
            for part in filter(None, map(str.strip, _lines(each.hook))):
                private |= _holding(part, newer)
    return (
        "\n".join(line for line in lines if line not in private).strip(),
        "\n".join(line for line in lines if line in private),
    )


def _holding(words: str, lines: set[str]) -> set[str]:
    exact = {line for line in lines if line.strip() == words}
    return exact or {line for line in lines if re.search(rf"(?<!\w){re.escape(words)}(?!\w)", line)}


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def _notes_shown(content: Any) -> str:
    match content:
        case {"subjects": [subject, *_]}:
            return _text(subject, "note")
    return ""


def _text(members: Any, name: str) -> str:
    """An account file may hold any JSON here."""
    value = members.get(name) if isinstance(members, dict) else None
    return value if isinstance(value, str) else ""
