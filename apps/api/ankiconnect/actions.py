"""The actions that are served, besides `requestPermission` and `multi`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from apps.accounts.models import Learner

from . import adding, changing, files, looking, params
from .params import Params

VERSION = 6


@dataclass(frozen=True)
class Action:
    run: Callable[[Learner, Any, datetime], Any]
    takes: type[Params] = Params
    writes: bool = False


ACTIONS = {
    "version": Action(lambda *_: VERSION),
    "sync": Action(lambda *_: None),  # What a program adds is on the server already.
    "deckNames": Action(looking.deck_names),
    "modelNames": Action(looking.model_names),
    "modelFieldNames": Action(looking.model_field_names, params.ModelName),
    "findNotes": Action(looking.find_note_ids, params.Query),
    "findCards": Action(looking.find_card_ids, params.Query),
    "notesInfo": Action(looking.notes_info, params.NoteIds),
    "cardsInfo": Action(looking.cards_info, params.CardIds),
    "canAddNotes": Action(adding.can_add_notes, params.AddNotes),
    "canAddNotesWithErrorDetail": Action(adding.can_add_notes_in_detail, params.AddNotes),
    "addNote": Action(adding.add_note, params.AddNote, writes=True),
    "addNotes": Action(adding.add_notes, params.AddNotes, writes=True),
    "createDeck": Action(changing.make_deck, params.DeckName, writes=True),
    "updateNoteFields": Action(changing.update_note_fields, params.UpdateNote, writes=True),
    "addTags": Action(changing.add_tags, params.AddTags, writes=True),
    "suspend": Action(changing.suspend, params.CardIds, writes=True),
    "storeMediaFile": Action(files.store_media_file, params.File, writes=True),
}
