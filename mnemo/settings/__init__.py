import django_stubs_ext

from .base import *  # noqa: F403
from .deployment import *  # noqa: F403
from .llm import *  # noqa: F403
from .packs import *  # noqa: F403
from .registries import *  # noqa: F403
from .security import *  # noqa: F403
from .storage import *  # noqa: F403

# Lets annotations such as `ModelForm[Deck]` be evaluated at run time.
django_stubs_ext.monkeypatch()
