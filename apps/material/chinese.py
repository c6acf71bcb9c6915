from importlib import import_module
from types import ModuleType


def segmenter() -> ModuleType:
    """Importing rjieba loads a 35 MB dictionary, so that waits for the first Chinese text."""
    return import_module("rjieba")
