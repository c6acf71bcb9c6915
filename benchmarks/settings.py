"""Mnemo's own settings, kept away from the developer's data, with the bare view's address."""

import os
import tempfile
from pathlib import Path

# Set, even to nothing, these win over a developer's `.env`.
os.environ.update(
    MNEMO_DATA_DIR=str(Path(tempfile.gettempdir(), f"mnemo-benchmarks-{os.getuid()}")),
    SECRET_KEY="only-for-benchmarks",
    DATABASE_URL="",
    MNEMO_DEBUG="",
    MNEMO_HTTPS="",
    OPENAI_API_KEY="",
    OPENAI_BASE_URL="",
    MNEMO_TATOEBA_URL="none",
    MNEMO_WIKDICT_URL="none",
)

from mnemo.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare"
