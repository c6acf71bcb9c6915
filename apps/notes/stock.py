"""The note types of cards that are written here. Anki opens them as ordinary notes.

Their ids and texts are in exported packages, by which a note is known when it comes back.
"""

from dataclasses import dataclass

from apps.content.drafts import ItemDraft

from .note_types import NoteType, Template

_EXTRA = "{{#Extra}}<aside>{{Extra}}</aside>{{/Extra}}"
_CSS = """.card { font: 24px sans-serif; text-align: center; }
.cloze { font-weight: bold; color: #2f62e0; }
aside { font-size: 18px; }"""

BASIC = NoteType(
    id=1_767_225_700_000,
    name="Mnemo Basic",
    is_cloze=False,
    fields=("Front", "Back", "Extra"),
    templates=(Template("Card 1", "{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}" + _EXTRA),),
    css=_CSS,
)
CLOZE = NoteType(
    id=1_767_225_800_000,
    name="Mnemo Cloze",
    is_cloze=True,
    fields=("Text", "Extra"),
    templates=(Template("Cloze", "{{cloze:Text}}", "{{cloze:Text}}" + _EXTRA),),
    css=_CSS,
)
STOCK_TYPES = (BASIC, CLOZE)

# Anki's script finds the masks, the picture and the canvas by these ids.
_PICTURE = """{{#Header}}<div>{{Header}}</div>{{/Header}}
<div hidden>{{cloze:Occlusion}}</div>
<div id="image-occlusion-container">{{Image}}<canvas id="image-occlusion-canvas"></canvas></div>
<script>anki.imageOcclusion.setup();</script>"""
_BENEATH = """
<button id="toggle">Toggle masks</button>
{{#Back Extra}}<aside>{{Back Extra}}</aside>{{/Back Extra}}"""

OCCLUSION = NoteType(
    id=1_767_225_900_000,
    name="Mnemo Image Occlusion",
    is_cloze=True,
    fields=("Occlusion", "Image", "Header", "Back Extra", "Comments"),
    templates=(Template("Image Occlusion", _PICTURE, _PICTURE + _BENEATH),),
    css=_CSS,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class NoteDraft(ItemDraft):
    """An item, and the note of a stock type that it is made from."""

    note_type: NoteType
    fields: str
