"""What AnkiConnect's actions take. As there, keys that mean nothing here are passed over."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from apps.content.limits import MAX_DECK_NAME_LENGTH, MAX_MEDIA_NAME_LENGTH

from ..limits import MAX_ACTIONS, MAX_FILES_PER_NOTE
from ..reading import FieldsByName, Tags

MAX_ID = 2**63 - 1

Id = Annotated[int, Field(ge=-MAX_ID, le=MAX_ID)]


class Params(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        return {name: value for name, value in values.items() if value is not None}


class Call(Params):
    action: str = ""
    version: int = 4
    key: str = ""
    params: dict[str, Any] = {}


class Multi(Params):
    actions: Annotated[list[Call], Field(max_length=MAX_ACTIONS)]


class File(Params):
    filename: Annotated[str, Field(max_length=MAX_MEDIA_NAME_LENGTH)]
    data: str = ""
    delete_existing: bool = True


class NoteFile(File):
    fields: Annotated[list[str], Field(max_length=MAX_FILES_PER_NOTE)] = []


NoteFiles = Annotated[
    list[NoteFile],
    Field(max_length=MAX_FILES_PER_NOTE),
    BeforeValidator(lambda files: files if isinstance(files, list) else [files]),
]


class NoteContent(Params):
    fields: FieldsByName = {}
    audio: NoteFiles = []
    video: NoteFiles = []
    picture: NoteFiles = []


class ScopeOptions(Params):
    deck_name: str = ""
    check_children: bool = False
    check_all_models: bool = False


class Options(Params):
    allow_duplicate: bool = False
    duplicate_scope: str = ""
    duplicate_scope_options: ScopeOptions = ScopeOptions()


class NewNote(NoteContent):
    deck_name: str
    model_name: str
    tags: Tags = []
    options: Options = Options()


class ChangedNote(NoteContent):
    id: Id


class AddNote(Params):
    note: NewNote


class AddNotes(Params):
    notes: list[NewNote]


class UpdateNote(Params):
    note: ChangedNote


class NoteIds(Params):
    notes: list[Id]


class AddTags(NoteIds):
    tags: Annotated[
        Tags, BeforeValidator(lambda tags: tags.split() if isinstance(tags, str) else tags)
    ]


class CardIds(Params):
    cards: list[Id]


class Query(Params):
    query: str


class DeckName(Params):
    deck: Annotated[str, Field(max_length=MAX_DECK_NAME_LENGTH)]


class ModelName(Params):
    model_name: str
