"""How much a model can read at once, and how much of that a text takes."""

import math
import string

from django.conf import settings

from .endpoint import is_openai

OPENAI_CONTEXT = 128_000
OLLAMA_CONTEXT = 4096

_WORDS = (string.ascii_letters + " ").encode()
_ASCII = bytes(range(128))


def context_size() -> int:
    """In tokens, for the prompt and the reply together."""
    chosen: int | None = settings.MODEL_CONTEXT
    return chosen or (OPENAI_CONTEXT if is_openai() else OLLAMA_CONTEXT)


def estimate_tokens(text: str) -> int:
    """Each model counts in its own way, so this is an estimate, meant to be on the high side."""
    encoded = text.encode(errors="replace")
    letters = len(encoded) - len(encoded.translate(None, _WORDS))
    beyond_ascii = len(encoded.translate(None, _ASCII))
    digits_and_marks = len(encoded) - letters - beyond_ascii
    return math.ceil(0.3 * letters + 0.8 * digits_and_marks + 0.5 * beyond_ascii)
