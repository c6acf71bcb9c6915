"""Checking a request's body, and then putting it through the form that a page would use."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BaseForm
from pydantic import BaseModel, ConfigDict

from ..errors import InvalidInput

Form = TypeVar("Form", bound=BaseForm)

OPTIONAL: Any = None
"""The default of a key that may be left out, and is then not among those `given`."""


class Body(BaseModel):
    """A misspelt key is an error, or what it held would be lost without a word."""

    model_config = ConfigDict(extra="forbid")

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def submitted(make_form: Callable[[Any], Form], changes: Mapping[str, Any]) -> Form:
    """The form as a page shows it, sent back with those changes. Raises `InvalidInput`."""
    shown = {field.name: field.value() for field in make_form(None)}
    form = make_form(shown | dict(changes))
    if not form.is_valid():
        problems = {name: str(errors[0]) for name, errors in form.errors.items()}
        if general := problems.pop(NON_FIELD_ERRORS, ""):
            raise InvalidInput(general, fields=problems)
        raise InvalidInput.in_fields(problems)
    return form
