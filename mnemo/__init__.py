"""Finds the folder that holds `apps`, `templates`, `static`, `fixtures` and `docs`."""

import sys
from pathlib import Path

__version__ = "0.1.0"

_PACKAGE = Path(__file__).resolve().parent
_BUNDLE = _PACKAGE / "_bundled"

# A wheel carries those folders inside the package, so that none lands loose in site-packages.
ROOT = _BUNDLE if _BUNDLE.is_dir() else _PACKAGE.parent

if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))
