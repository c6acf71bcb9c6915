"""A reply's JSON Schema: it asks for everything, though less is accepted."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema


class StrictDialect(GenerateJsonSchema):
    """OpenAI's: every field required, and no defaults. Titles would only take up the context."""

    def field_is_required(self, field: object, total: bool) -> bool:
        return True

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        fields = super().model_schema(schema)
        kept = {key: fields[key] for key in ("type", "properties", "required")}
        return kept | {"additionalProperties": False}


class ReplySchema:
    """Its methods fit it to one request, for servers that hold their model to it."""

    def __init__(self, output_type: type[BaseModel]) -> None:
        self.document: dict[str, Any] = output_type.model_json_schema(
            schema_generator=StrictDialect
        )

    def drop(self, field: str) -> None:
        del self.document["properties"][field]
        self.document["required"].remove(field)

    def count(self, field: str, *, least: int = 0, most: int) -> None:
        self.document["properties"][field]["maxItems"] = most
        if least:
            self.document["properties"][field]["minItems"] = least

    def allow(
        self, field: str, values: Iterable[str | int], *, of: type[BaseModel] | None = None
    ) -> None:
        """The only values of a field, or of a list's entries. `of` names a nested type."""
        choices = list(dict.fromkeys(values))
        owner = self.document["$defs"][of.__name__] if of else self.document
        allowed = {"type": "integer" if isinstance(choices[0], int) else "string", "enum": choices}
        if "items" in owner["properties"][field]:
            owner["properties"][field]["items"] = allowed
        else:
            owner["properties"][field] = allowed
