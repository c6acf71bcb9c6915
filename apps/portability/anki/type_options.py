"""Settings of a note type that only Anki uses, named as its JSON names them."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

Count = Annotated[int, Field(ge=0, lt=2**31)]
Id = Annotated[int, Field(ge=-(2**63), lt=2**63)]


class FieldOptions(BaseModel):
    sticky: bool = False
    rtl: bool = False
    font: str = "Arial"
    size: Count = 20
    description: str = ""
    plainText: bool = False
    collapsed: bool = False
    excludeFromSearch: bool = False
    id: Id | None = None
    """By this Anki knows a field or a template that has been renamed."""
    tag: Count | None = None
    preventDeletion: bool = False


class TemplateOptions(BaseModel):
    bqfmt: str = ""
    bafmt: str = ""
    id: Id | None = None


class TypeOptions(BaseModel):
    mod: Id = 0
    sortf: Count = 0
    originalStockKind: Count = 0
    latexPre: str = ""
    latexPost: str = ""
    latexsvg: bool = False
    flds: list[FieldOptions] = []
    tmpls: list[TemplateOptions] = []

    @classmethod
    def of(cls, values: Any) -> "TypeOptions":
        """Cards can do without them, so options that make no sense refuse no package."""
        with suppress(ValidationError):
            return cls.model_validate(values)
        return cls()

    @property
    def stored(self) -> dict[str, Any]:
        """For `NoteType.options`."""
        return self.model_dump(exclude_defaults=True)
