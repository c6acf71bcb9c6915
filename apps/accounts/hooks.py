from collections.abc import Iterable
from typing import Any

from django.utils.module_loading import import_string


def notify(paths: Iterable[str], **arguments: Any) -> list[Any]:
    """Calls each function of a list in `mnemo.settings.registries`, in the caller's transaction."""
    return [import_string(path)(**arguments) for path in paths]
